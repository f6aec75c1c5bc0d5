"""What a keeper has shown the players. Showing it and taking it down are actions."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.journal import showing
from endtimes.api.characters import FileView
from endtimes.api.schema import documented
from endtimes.common import pictures
from endtimes.common.queries import requested_viewer


class ShownSerializer(serializers.Serializer):
    event = serializers.IntegerField()
    audience = serializers.CharField(help_text="all or chosen.")
    quotation = serializers.CharField(allow_blank=True, help_text="Plain text.")
    picture = serializers.CharField(allow_null=True, help_text="Its address.")


class ShowingSerializer(serializers.Serializer):
    results = ShownSerializer(many=True)


class Showing(APIView):
    @documented(responses=ShowingSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What is on show now: at most one thing for everyone, and one for chosen players."""
        return Response({"results": [shown.json() for shown in showing.now(requested_viewer(request, pk=id))]})


class ShownPicture(FileView):
    @documented(responses={(200, "image/webp"): bytes})
    def get(self, request: Request, id: int) -> HttpResponse:
        return pictures.shown(request, id)
