"""Notes passed between a keeper and one player. Each is its event's result, so the log decides who reads it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rest_framework.exceptions import NotFound

from campaigns.log.log_entries import LogEntry
from campaigns.models import Event, Member
from campaigns.visibility.viewer import Viewer

PASS = "pass-note"
LOOKS_BACK = 500  # notes, of everyone's
MOST_SHOWN = 20
MOST_MISSED = 5


@dataclass(frozen=True)
class Note:
    event: Event
    by: str | None
    to: str | None  # None: the keepers
    text: str
    awaited: bool  # it was passed to the viewer

    @property
    def passed(self) -> float:
        """A device remembers this of the last that it showed. An id would be used again after a restore."""
        return self.event.created.timestamp()


def note_in(entry: LogEntry) -> Note | None:
    """None for any other event, and for a viewer who may not read it."""
    viewer, event = entry.viewer, entry.event
    if event.action != PASS or "message" not in entry.result:
        return None
    to = entry.result.get("recipient")
    theirs = to == viewer.member.name if to else viewer.is_keeper
    awaited = theirs and not event.undone and event.member_id != viewer.member.pk
    return Note(event, entry.by, to, entry.result["message"], awaited)


def find(viewer: Viewer, event_id: int) -> Note:
    event = viewer.roster.event(event_id)
    if not (event and (note := note_in(LogEntry(viewer, event)))):
        raise NotFound("There is no such note. It may have been taken back.")
    return note


def recipients(viewer: Viewer) -> list[Member]:
    """Whom a keeper can name. A player's note goes to the keepers."""
    members = viewer.roster.members.values() if viewer.is_keeper else ()
    return [member for member in members if member.seated and not member.is_keeper]


def _newest_first(viewer: Viewer, since_session: int = 0) -> Iterator[Note]:
    # As a filter, the session would be looked up in its index, and every event of those sessions read.
    events = viewer.campaign.events.filter(action=PASS, undone=False).exclude(session__lt=since_session)
    return filter(None, (note_in(LogEntry(viewer, event)) for event in events.order_by("-seq")[:LOOKS_BACK]))


def earlier(viewer: Viewer, player: str = "") -> list[Note]:
    """The latest that the viewer may read, newest first: all of them, or those to and from one player."""
    notes = (note for note in _newest_first(viewer) if not player or player in (note.by, note.to))
    return list(islice(notes, MOST_SHOWN))


def received_lately(viewer: Viewer) -> list[Note]:
    """Those that a device may have missed, oldest first."""
    notes = (note for note in _newest_first(viewer, viewer.campaign.session - 1) if note.awaited)
    return list(islice(notes, MOST_MISSED))[::-1]
