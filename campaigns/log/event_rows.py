"""Events for recaps and charts, which read thousands. A model takes several times as long to make."""

from typing import Any, cast

from django.db.models import QuerySet
from msgspec import Struct

from campaigns.log import log_entries
from campaigns.log.details import EventDetails
from campaigns.log.log_entries import LogEntry
from campaigns.models import Event
from campaigns.models.log import InHistory
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer


class EventRow(Struct, InHistory):
    """Enough of an `Event` to say what happened in it, and who may know."""

    id: int
    seq: int
    revises: int | None
    action: str
    kind: str
    title: str
    member_id: int
    character_id: int | None
    audience: str
    clock: int
    undone: bool
    marks: dict[str, Any]
    details: EventDetails

    @property
    def pk(self) -> int:
        return self.id


FIELDS = list(EventRow.__struct_fields__)


def read(events: QuerySet[Event]) -> list[EventRow]:
    return [EventRow(*row) for row in events.values_list(*FIELDS)]


def read_prepared(query: prepared[Event], *values: int) -> list[EventRow]:
    return [EventRow(*row) for row in query.columns(FIELDS, *values)]


def open_entries(viewer: Viewer, rows: list[EventRow]) -> dict[int, LogEntry]:
    """By id, those that the viewer may know in full."""
    return {entry.event.pk: entry for entry in log_entries.entries(viewer, cast(list[Event], rows)) if entry.open}
