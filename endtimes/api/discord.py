"""A campaign's Discord webhook. Its address goes in, and never comes out."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.visibility.viewer import Viewer
from endtimes.api.schema import documented
from endtimes.common.queries import requested_viewer
from endtimes.discord import webhooks
from sheets.fields import Strict


class WebhookInputs(Strict):
    url = serializers.CharField(help_text="The webhook's address, as Discord gives it.")


class WebhookSerializer(serializers.Serializer):
    state = serializers.ChoiceField(["off", "on", "retrying", "dead"])
    problem = serializers.CharField(allow_null=True, help_text="What last went wrong, in words.")


class Webhook(APIView):
    @documented(responses=WebhookSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(webhooks.status(requested_viewer(request, pk=id)))

    @documented(request=WebhookInputs, responses=WebhookSerializer)
    def put(self, request: Request, id: int) -> Response:
        """From now on, post what a member with no character sees. No test request is sent."""
        Viewer.of(request.user, pk=id).require_keeper(webhooks.KEEPERS_ONLY)
        (form := WebhookInputs(data=request.data)).is_valid(raise_exception=True)
        webhooks.connect(request.user, id, form.validated_data["url"])
        return self.get(request, id)

    @documented(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Forget the address. What has been posted stays."""
        webhooks.disconnect(request.user, id)
        return Response(status=204)
