"""Actions, the log, and undo."""

from collections.abc import Callable
from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import actions
from campaigns.actions.fields import LARGEST_ID
from campaigns.actions.percentile.defending import DefenceInputs
from campaigns.engine.action import Action, Inputs
from campaigns.engine.odds import odds_of
from campaigns.engine.perform import Done
from campaigns.engine.previews import preview
from campaigns.engine.revisions import revising
from campaigns.log import log_entries, log_reading
from campaigns.models import Event
from campaigns.requests import answers
from campaigns.visibility.viewer import Viewer
from endtimes.api.paging import PAGE, page
from endtimes.api.schema import (
    AFTER,
    KEY,
    LOG_FILTERS,
    BlockedSerializer,
    EventSerializer,
    NeedsSerializer,
    PreviewSerializer,
    RequestSerializer,
    documented,
    listed,
)
from endtimes.common.queries import log_filter, requested_viewer, whole_number
from endtimes.common.retries import performed_once, revised_once
from rules.percentile.skills.chance import Outcome
from sheets.fields import Strict, choice, flag, number

ODDS = {200: {"type": "object", "additionalProperties": {"type": "string"}}}


def _created(done: Done) -> Response:
    return Response(done.entry.json(done.changes), 201)


def endpoint(action: Action) -> type[APIView]:
    class Perform(APIView):
        @documented(
            summary=action.title,
            description=f"{action.help} For {action.who.value}.",
            tags=["actions"],
            parameters=[KEY],
            request=action.inputs,
            responses={201: EventSerializer, 422: NeedsSerializer},
        )
        def post(self, request: Request, id: int) -> Response:
            return _created(performed_once(request, lambda: answers.act(request.user, action, id, request.data)))

    return Perform


def odds_endpoint(action: Action) -> type[APIView]:
    class Odds(APIView):
        changes_nothing = True

        @documented(summary=f"Odds: {action.title}", tags=["odds"], request=action.inputs, responses=ODDS)
        def post(self, request: Request, id: int) -> Response:
            """Exact fractions, as strings."""
            viewer = Viewer.of(request.user, seats=id)
            odds = odds_of(viewer, action, viewer.seat(id), request.data)
            return Response({key: str(value) for key, value in odds.items()})

    return Odds


class PreviewAction(APIView):
    changes_nothing = True

    @documented(tags=["odds"], request={"application/json": {"type": "object"}}, responses=PreviewSerializer)
    def post(self, request: Request, id: int, slug: str) -> Response:
        """What an action would say before its first die: the chance, its parts, and any warning. Takes its body."""
        action = actions.find(slug, on_character=True)
        viewer, seat = action.viewer_and_seat(request.user, id)
        found = preview(viewer, action, seat, request.data)
        return Response({"chance": found.chance, "steps": found.steps})


class Events(APIView):
    @documented(
        operation_id="events_list",
        tags=["events"],
        parameters=[AFTER, *LOG_FILTERS],
        responses=listed(EventSerializer),
    )
    def get(self, request: Request, id: int) -> Response:
        """Oldest first. A WebSocket at `../stream/?after=` sends the same events, and then each new one."""
        query = request.query_params
        viewer = requested_viewer(request, pk=id)
        entries = log_reading.read(
            viewer, PAGE + 1, after=whole_number(query, "after", 0), only=log_filter(viewer, query)
        )
        changes = log_entries.changes_of(entry.event for entry in entries)
        return page(request, [entry.json(changes[entry.event.pk]) for entry in entries], "seq")


class OneEvent(APIView):
    @documented(responses=EventSerializer)
    def get(self, request: Request, id: int) -> Response:
        """As it now stands: after a reveal, this is how to fetch what was revealed."""
        entry = log_entries.LogEntry(requested_viewer(request, events=id), Event.objects.get(pk=id))
        if not entry.visible:
            raise NotFound
        return Response(entry.json(log_entries.changes_of([entry.event])[id]))


class RevisionInputs(Strict):
    with_later = flag(help_text="Also undo the later events that depend on this one.")
    keep_later = flag(
        help_text="For a keeper: later events stand, and the difference is carried to today. Those that cannot stand "
        "are a 409, or with `with_later` are undone."
    )


class UndoInputs(RevisionInputs):
    whole_run = flag(help_text="For a save of a text: also the saves that led up to it, which `result.saves` counts.")


class CorrectionInputs(RevisionInputs):
    character = number(1, LARGEST_ID, help_text="Whose result, if the event has several.")


class OverruleInputs(CorrectionInputs):
    outcome = choice(Outcome)
    half = flag(help_text="Read the same die at half skill, where the result has `if_halved`.")
    passed = flag(help_text="For a SAN check.")
    successes = number(0, 99, help_text="For a pool.")
    lost = number(0, 99)
    leave_out = flag(help_text="This character had no part in a group's event.")


class AnswerInputs(DefenceInputs):
    """A pool takes `specialty` and `willpower`. All else but the dice is for a hit, from the request's `choices`."""

    specialty = flag()
    willpower = flag()
    dice = Inputs.declared()["dice"]
    rest = Inputs.declared()["rest"]


def revision(planner: revising.Planner, summary: str, inputs: type[Strict]) -> type[APIView]:
    return _endpoint(lambda request, id, data: revised_once(request, id, planner, data), summary, inputs)


def operation(function: Callable[..., Done], summary: str, inputs: type[Strict] = Strict) -> type[APIView]:
    def perform(request: Request, id: int, data: dict[str, Any]) -> Done:
        return performed_once(request, lambda: function(request.user, id, **data))

    return _endpoint(perform, summary, inputs)


def _endpoint(perform: Callable[[Request, int, Any], Done], summary: str, inputs: type[Strict]) -> type[APIView]:
    """Build the POST view for an operation on an event or a request, such as undo or answer."""

    class Operate(APIView):
        @documented(
            summary=summary,
            parameters=[KEY],
            request=inputs if inputs.declared() else None,
            responses={201: EventSerializer, 409: BlockedSerializer, 422: NeedsSerializer},
        )
        def post(self, request: Request, id: int) -> Response:
            form = inputs(data=request.data)
            form.is_valid(raise_exception=True)
            return _created(perform(request, id, form.validated_data))

    return Operate


class Requests(APIView):
    @documented(operation_id="requests_list", tags=["requests"], responses=listed(RequestSerializer))
    def get(self, request: Request, id: int) -> Response:
        """What waits for you or for your characters. A keeper sees all of it."""
        viewer, after = requested_viewer(request, pk=id), whole_number(request.query_params, "after", 0)
        waiting = [each for each in answers.waiting(viewer) if each.pk > after][: PAGE + 1]
        return page(request, [answers.request_json(viewer, each) for each in waiting])
