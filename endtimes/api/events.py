"""Actions, the log, and undo."""

from collections.abc import Callable

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import log
from campaigns.action import Action
from campaigns.perform import Done, perform
from campaigns.viewer import Viewer
from endtimes.api.paging import PAGE, page, whole_number
from endtimes.api.schema import AFTER, KEY, BlockedSerializer, EventSerializer, NeedsSerializer, listed
from endtimes.retries import performed_once
from sheets.fields import Strict, flag


def _created(done: Done) -> Response:
    return Response(done.entry.json(done.changes), 201)


def endpoint(action: Action) -> type[APIView]:
    class Perform(APIView):
        @extend_schema(
            summary=action.title,
            description=f"{action.help} For {action.who.value}.",
            tags=["actions"],
            parameters=[KEY],
            request=action.inputs,
            responses={201: EventSerializer, 422: NeedsSerializer},
        )
        def post(self, request: Request, id: int) -> Response:
            return _created(performed_once(request, lambda: perform(request.user, action, id, request.data)))

    return Perform


class Events(APIView):
    @extend_schema(operation_id="events_list", tags=["events"], parameters=[AFTER], responses=listed(EventSerializer))
    def get(self, request: Request, id: int) -> Response:
        """Oldest first. A WebSocket at `../stream/?after=` sends the same events, and then each new one."""
        entries = log.read(
            Viewer.of(request.user, pk=id), PAGE + 1, after=whole_number(request.query_params, "after", 0)
        )
        changes = log.changes_of(entry.event for entry in entries)
        return page(request, [entry.json(changes[entry.event.pk]) for entry in entries], "seq")


class UndoInputs(Strict):
    with_later = flag(help_text="Also undo the later events that depend on this one.")


def about_event(operation: Callable[..., Done], summary: str) -> type[APIView]:
    class Revise(APIView):
        @extend_schema(
            summary=summary,
            parameters=[KEY],
            request=UndoInputs,
            responses={201: EventSerializer, 409: BlockedSerializer},
        )
        def post(self, request: Request, id: int) -> Response:
            form = UndoInputs(data=request.data)
            form.is_valid(raise_exception=True)
            return _created(performed_once(request, lambda: operation(request.user, id, **form.validated_data)))

    return Revise
