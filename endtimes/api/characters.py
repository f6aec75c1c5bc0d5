"""Characters and their portraits."""

from contextlib import suppress
from functools import partial
from hashlib import sha256

from django.db.models import Q
from django.http import HttpResponse
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter
from msgspec import Raw
from rest_framework import serializers
from rest_framework.exceptions import APIException
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.actions.common import characters
from campaigns.actions.common.characters import CharacterSerializer, NewCharacterSerializer
from campaigns.engine.perform import perform
from campaigns.errors import Unchanged
from campaigns.models import Seat
from campaigns.search import cast
from campaigns.visibility import listings
from campaigns.visibility.viewer import Viewer, memberships
from endtimes.api.encoding import encode
from endtimes.api.paging import asked_for, page_by_cursor
from endtimes.api.schema import AFTER, AS, DELETED, KEY, documented, listed
from endtimes.common import pictures
from endtimes.common.queries import one_of, requested_viewer, switch, whole_number
from endtimes.common.retries import performed_once

IF_MATCH = OpenApiParameter("If-Match", str, OpenApiParameter.HEADER, description="412 unless this is still its ETag.")


class Stale(APIException):
    status_code = 412
    default_detail = "The character has changed since you fetched it."


class InCampaign(serializers.Serializer):
    campaign = serializers.IntegerField()


def _etag(character: bytes) -> str:
    """Hashes only what this viewer sees, so that the ETag does not reveal a change to a secret."""
    return f'"{sha256(character).hexdigest()[:32]}"'


def _matches(header: str, etag: str) -> bool:
    # Compression adds W/ to an ETag, so ignore that prefix.
    return any(tag.removeprefix("W/") in ("*", etag) for tag in parse_etags(header))


def _answer(viewer: Viewer, seat: Seat, status: int = 200) -> Response:
    character = encode(viewer.character(seat))
    return Response(Raw(character), status, headers={"ETag": _etag(character)})


def _expect_match(request: Request, id: int, viewer: Viewer) -> None:
    header = request.META.get("HTTP_IF_MATCH")
    if header is not None and not _matches(header, _etag(encode(viewer.character(viewer.seat(id))))):
        raise Stale


class Characters(APIView):
    @documented(
        operation_id="characters_list",
        parameters=[
            OpenApiParameter("campaign", int),
            OpenApiParameter("q", str, description="With a campaign: the starts of words in a name or tag."),
            OpenApiParameter("kind", str, enum=Seat.Kind.values),
            DELETED,
            AFTER,
            AS,
        ],
        responses=listed(CharacterSerializer),
    )
    def get(self, request: Request) -> Response:
        query = request.query_params
        if "campaign" in query:
            found = [requested_viewer(request, pk=whole_number(query, "campaign", 0))]
        elif loose := query.keys() & {"as", "q", "deleted"}:
            raise serializers.ValidationError({key: ["Name the campaign too."] for key in loose})
        else:
            found = [Viewer(member) for member in memberships(request.user)]
        seats = Seat.objects.filter(Q(*(viewer.seen for viewer in found), Q(pk=0), _connector=Q.OR))
        seats = cast.deleted(found[0]) if switch(query, "deleted") else seats
        seats = seats.filter(pk__in=cast.among(found[0], seats, query["q"])) if "q" in query else seats
        seats = seats.filter(kind=kind) if (kind := one_of(query, "kind", Seat.Kind.values)) else seats
        return page_by_cursor(request, listings.as_json(found, asked_for(request, seats)))

    @documented(parameters=[KEY], request=NewCharacterSerializer, responses={201: CharacterSerializer})
    def post(self, request: Request) -> Response:
        form = InCampaign(data=request.data)
        form.is_valid(raise_exception=True)
        create = partial(perform, request.user, characters.CREATE, form.validated_data["campaign"], request.data)
        done = performed_once(request, create)
        return _answer(done.viewer, done.viewer.seat(done.event.character_id or 0), 201)


class OneCharacter(APIView):
    @documented(responses={200: CharacterSerializer, 304: None})
    def get(self, request: Request, id: int) -> Response:
        viewer = requested_viewer(request, seats=id)
        answer = _answer(viewer, viewer.seat(id))
        if _matches(request.META.get("HTTP_IF_NONE_MATCH", ""), answer["ETag"]):
            return Response(status=304, headers={"ETag": answer["ETag"]})
        return answer

    @documented(parameters=[IF_MATCH], request=CharacterSerializer, responses=CharacterSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Objects merge by key, and rows by `id` or else by name."""
        try:
            viewer = perform(
                request.user, characters.EDIT, id, request.data, expect=partial(_expect_match, request, id)
            ).viewer
        except Unchanged:
            viewer = Viewer.of(request.user, seats=id)
        return _answer(viewer, viewer.seat(id))

    @documented(parameters=[IF_MATCH], responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """The event that this logs can be undone."""
        perform(request.user, characters.DELETE, id, {}, expect=partial(_expect_match, request, id))
        return Response(status=204)


class FileView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple:
        return super().perform_content_negotiation(request, force=True)  # a client may accept only the type of the file


class Portrait(FileView):
    parser_classes = [MultiPartParser]

    @documented(responses={(200, "image/webp"): bytes})
    def get(self, request: Request, id: int) -> HttpResponse:
        return pictures.portrait(request, id)

    @documented(parameters=[KEY], request=characters.PortraitInputs, responses=CharacterSerializer)
    def put(self, request: Request, id: int) -> Response:
        viewer = pictures.replace_portrait(request, id).viewer
        return _answer(viewer, viewer.seat(id))

    @documented(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        with suppress(Unchanged):
            perform(request.user, characters.SET_PORTRAIT, id, {"file": None})
        return Response(status=204)
