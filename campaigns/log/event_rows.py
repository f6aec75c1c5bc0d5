"""Events for recaps and charts, which read thousands. A model takes several times as long to make."""

from dataclasses import dataclass, fields
from typing import Any, cast

from django.db.models import QuerySet

from campaigns.log import log_entries
from campaigns.log.details import EventDetails
from campaigns.log.log_entries import LogEntry
from campaigns.models import Event
from campaigns.models.log import InHistory
from campaigns.visibility.viewer import Viewer


@dataclass
class EventRow(InHistory):
    """Enough of an `Event` to say what happened in it, and who may know."""

    pk: int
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


def read(events: QuerySet[Event]) -> list[EventRow]:
    return [EventRow(*row) for row in events.values_list(*(field.name for field in fields(EventRow)))]


def open_entries(viewer: Viewer, rows: list[EventRow]) -> dict[int, LogEntry]:
    """By id, those that the viewer may know in full."""
    return {entry.event.pk: entry for entry in log_entries.entries(viewer, cast(list[Event], rows)) if entry.open}
