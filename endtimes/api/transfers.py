"""Importing and exporting."""

from functools import partial
from io import BytesIO
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Any

from django.http.response import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.actions.common import imports
from campaigns.actions.common.characters import CharacterSerializer
from campaigns.actions.common.settings import CampaignSerializer
from campaigns.engine.perform import perform
from campaigns.visibility.viewer import Viewer
from endtimes.api.characters import FileView
from endtimes.api.encoding import LargeParser, RawStreamParser
from endtimes.api.schema import KEY, PREVIEW, documented
from endtimes.common import progress, transfers
from endtimes.common.queries import requested_viewer, wants_preview
from endtimes.common.retries import imported_once, performed_once
from sheets.fields import Json

AN_EXPORT = {"type": "object", "required": ["format", "type"], "description": "See docs/export.md."}


class QuotedLineSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    text = serializers.CharField()


class DoubtSerializer(serializers.Serializer):
    character = serializers.IntegerField(help_text="Its place among those found, from 0, as a correction names it.")
    text = serializers.CharField()
    lines = QuotedLineSerializer(many=True)


class ImportedSerializer(serializers.Serializer):
    doubts = DoubtSerializer(many=True, help_text="Signs that a character was misread. They head `notes` too.")
    characters = CharacterSerializer(many=True, help_text="In a preview their ids are null.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was converted or left out.")
    event = serializers.IntegerField(allow_null=True, help_text="Undoing it takes the whole import back.")


def _answer(arrivals: imports.Arrivals, characters: list[Json], event: int | None) -> Json:
    doubts = [
        {"character": place, "text": doubt.text, "lines": [line._asdict() for line in doubt.lines]}
        for place, found in enumerate(arrivals.found)
        for doubt in found.character.doubts
        if not found.left_out
    ]
    return {"doubts": doubts, "characters": characters, "notes": arrivals.all_notes, "event": event}


class Imports(APIView):
    parser_classes = [LargeParser, MultiPartParser]
    has_preview = True

    @documented(
        parameters=[KEY, PREVIEW],
        request=transfers.ImportInputs,
        responses={200: ImportedSerializer, 201: ImportedSerializer},
    )
    def post(self, request: Request, id: int) -> Response:
        """Stat blocks, The Dhole's House, Foundry CoC7, CCFOLIA or our own export. All or nothing."""
        viewer = Viewer.of(request.user, pk=id)
        arrivals, preview = transfers.arrivals(viewer, request.data, preview=wants_preview(request.query_params))
        if preview:
            return Response(_answer(arrivals, imports.previewed(viewer, arrivals), None))
        done = performed_once(request, partial(perform, request.user, imports.IMPORT, id, {"arrivals": arrivals}))
        seats = done.entry.seats
        characters = [done.viewer.character(seats[pk]) for pk in done.event.details.result["characters"]]
        return Response(_answer(arrivals, characters, done.pk), 201)


class ImportCampaign(APIView):
    parser_classes = [RawStreamParser]

    @documented(parameters=[KEY], request={"application/json": AN_EXPORT}, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Make a new campaign from an export, and be its keeper."""
        stream: Any = request.data or BytesIO()
        with TemporaryFile() as file:  # it is read more than once
            copyfileobj(stream, file)
            file.seek(0)
            keeper = imported_once(request, file)
        return Response(Viewer.of(request.user, pk=keeper.campaign_id).campaign_json(), 201)


class ProgressSerializer(serializers.Serializer):
    state = serializers.CharField(help_text="`running`, `done` or `failed`")
    message = serializers.CharField(help_text="The stage that it is at, or how it ended.")
    percent = serializers.IntegerField(help_text="Of that stage.")
    attempt = serializers.CharField(help_text="The `?attempt=` that the request had, if any.")


class HowFar(APIView):
    @documented(
        tags=["export"],
        parameters=[OpenApiParameter("of", str, required=True, description="The request's path, from `/api/v1/` on.")],
        responses=ProgressSerializer,
    )
    def get(self, request: Request) -> Response:
        """How far your latest export or import at that path has come."""
        if not (found := progress.latest(request.user, request.query_params.get("of", ""))):
            raise NotFound("You have no export or import at the path in `of`.")
        return Response(found)


def download(file: transfers.File, of: str) -> type[APIView]:
    """Build a download view. `of` is the Campaign lookup for the URL's id: `seats` for a character, or `pk`."""
    media_type = file.content_type.partition(";")[0]

    class Fetch(FileView):
        @documented(
            tags=["export"],
            responses={(200, media_type): AN_EXPORT if media_type == transfers.JSON else str},
        )
        def get(self, request: Request, id: int) -> HttpResponseBase:
            """It holds only what the caller may see."""
            return file(request, requested_viewer(request, **{of: id}), id)

    return Fetch
