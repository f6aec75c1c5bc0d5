"""The links of a campaign's screens."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.members import screens
from campaigns.models import Screen
from campaigns.visibility.viewer import Viewer
from endtimes.accounts.models import Token
from endtimes.api.paging import page_of
from endtimes.api.schema import AFTER, KEY, documented, listed
from endtimes.common.links import screen_url
from endtimes.common.queries import requested_viewer
from endtimes.common.retries import once
from sheets.fields import Json


class ScreenSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    created = serializers.DateTimeField()
    url = serializers.CharField(required=False, help_text="Not for a read-only token.")


def _screen(request: Request, screen: Screen) -> Json:
    """A read-only token gets no link, which would go on working after the token was revoked."""
    may_have_it = isinstance(request.auth, Token) and request.auth.can_write
    link = {"url": screen_url(request, screen)} if may_have_it else {}
    return {"id": screen.pk, "created": screen.created, **link}


class Screens(APIView):
    @documented(operation_id="screens_list", parameters=[AFTER], responses=listed(ScreenSerializer))
    def get(self, request: Request, id: int) -> Response:
        return page_of(request, screens.open_to(requested_viewer(request, pk=id)), lambda it: _screen(request, it))

    @documented(parameters=[KEY], request=None, responses={201: ScreenSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Anyone with the link sees what a member with no character would, until it is revoked."""
        viewer = Viewer.of(request.user, pk=id)
        viewer.require_keeper("see to screens")  # a retry skips `create`, but gives the link
        screen = once(request, lambda: screens.create(viewer), lambda pk: Screen.objects.get(pk=pk))
        return Response(_screen(request, screen), 201)


class OneScreen(APIView):
    @documented(responses={204: None})
    def delete(self, request: Request, id: int, screen: int) -> Response:
        """The screens that have it open go dark at once."""
        screens.revoke(Viewer.of(request.user, pk=id), screen)
        return Response(status=204)
