"""Reading the journal, the fight, sanity history and recaps. Changes to them go through actions."""

from itertools import islice

from django.http import HttpResponse
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.actions.common.characters import PortraitInputs
from campaigns.journal import clues, journal_access, representation
from campaigns.log import recaps, sanity_history, stress
from campaigns.visibility import tracker
from endtimes.api.characters import FileView
from endtimes.api.paging import PAGE, page
from endtimes.api.schema import (
    AFTER,
    DELETED,
    KEY,
    ClueSerializer,
    EntrySerializer,
    FightSerializer,
    PointSerializer,
    RecapSerializer,
    StressSerializer,
    documented,
    listed,
)
from endtimes.common import pictures
from endtimes.common.queries import requested_viewer, switch, whole_number


class Journal(APIView):
    @documented(
        operation_id="journal_list",
        tags=["journal"],
        parameters=[AFTER, DELETED],
        responses=listed(EntrySerializer),
    )
    def get(self, request: Request, id: int) -> Response:
        viewer, after = requested_viewer(request, pk=id), whole_number(request.query_params, "after", 0)
        following = viewer.campaign.journal.filter(pk__gt=after).order_by("pk")
        deleted = switch(request.query_params, "deleted")
        listed = journal_access.restorable if deleted else journal_access.readable_headers
        wanted = [entry.pk for entry in islice(listed(viewer, following), PAGE + 1)]
        return page(request, representation.entries_json(viewer, list(following.filter(pk__in=wanted))))


class OneEntry(APIView):
    @documented(responses=EntrySerializer)
    def get(self, request: Request, id: int) -> Response:
        viewer = requested_viewer(request, journal=id)
        entry = journal_access.find(viewer, id)
        return Response(representation.linked_entry_json(viewer, entry) | journal_access.secrets_json(viewer, entry))


class EntryPictures(APIView):
    parser_classes = [MultiPartParser]

    @documented(parameters=[KEY], request=PortraitInputs, responses={201: EntrySerializer})
    def post(self, request: Request, id: int) -> Response:
        viewer = pictures.illustrate(request, id).viewer
        return Response(representation.linked_entry_json(viewer, journal_access.find(viewer, id)), 201)


class EntryPicture(FileView):
    @documented(responses={(200, "image/webp"): bytes})
    def get(self, request: Request, id: int, picture: int) -> HttpResponse:
        return pictures.illustration(request, id, picture)


class Course(APIView):
    @documented(operation_id="characters_course_list", responses=listed(PointSerializer))
    def get(self, request: Request, id: int) -> Response:
        """SAN, or in a chronicle T.S., after each of its latest changes. `?dots=1` gives T.S. beside SAN."""
        viewer = requested_viewer(request, seats=id)
        courses = list(sanity_history.courses(viewer, viewer.own_seat(id)).values())
        points = courses[-1 if switch(request.query_params, "dots") else 0] if courses else []
        return Response({"results": [point.json() for point in points], "next": None})


class CharacterClues(APIView):
    @documented(operation_id="characters_clues_list", responses=listed(ClueSerializer))
    def get(self, request: Request, id: int) -> Response:
        """For keepers: the clues that link to a character, the unfound ones first."""
        viewer = requested_viewer(request, seats=id)
        seat = viewer.seat(id)
        viewer.require_keeper("see where clues lead")
        return Response({"results": [clue.json() for clue in clues.leading_to(viewer, seat)], "next": None})


class Recap(APIView):
    @documented(responses=RecapSerializer)
    def get(self, request: Request, id: int, session: int) -> Response:
        return Response(recaps.Recap(requested_viewer(request, pk=id), session).json())


class Stress(APIView):
    @documented(operation_id="campaigns_stress_list", responses=listed(StressSerializer))
    def get(self, request: Request, id: int) -> Response:
        """For keepers: those whom `end-session` would take in `stressed`, to lower their Order."""
        viewer = requested_viewer(request, pk=id)
        viewer.require_keeper("see who is under stress")
        rows = [{"character": seat.pk, "why": why} for seat, why in stress.reasons(viewer).items()]
        return Response({"results": rows, "next": None})


class Fight(APIView):
    @documented(responses=FightSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The order of the round, and whose turn it is."""
        return Response(tracker.fight_json(requested_viewer(request, pk=id)))
