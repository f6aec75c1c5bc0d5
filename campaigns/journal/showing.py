"""Quotations and pictures that a keeper has shown by themselves.

What was shown is in its event's result, so the log decides who sees it. `Campaign.showing` says which are still up.
"""

from dataclasses import dataclass

from rest_framework.exceptions import NotFound

from campaigns.log import log_entries
from campaigns.log.log_entries import LogEntry
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json

SHOW = "show-players"
EVERYONE, CHOSEN = "all", "chosen"


@dataclass(frozen=True)
class Shown:
    event: Event
    quotation: str  # plain text
    picture: int | None

    @property
    def to_everyone(self) -> bool:
        return self.event.audience == Event.Audience.PUBLIC

    def json(self) -> Json:
        return {
            "event": self.event.pk,
            "audience": EVERYONE if self.to_everyone else CHOSEN,
            "quotation": self.quotation,
            "picture": f"/api/v1/events/{self.event.pk}/picture/" if self.picture else None,
        }


def shown_in(entry: LogEntry) -> Shown | None:
    """None for any other event, and for a viewer who was not shown it."""
    quotation, picture = entry.result.get("quotation", ""), entry.result.get("picture")
    return Shown(entry.event, quotation, picture) if entry.event.action == SHOW and (quotation or picture) else None


def find(viewer: Viewer, event_id: int) -> Shown:
    event = viewer.roster.event(event_id)
    if not (event and (shown := shown_in(LogEntry(viewer, event)))):
        raise NotFound
    return shown


def _among(viewer: Viewer, events: list[Event]) -> list[Shown]:
    return [shown for entry in log_entries.entries(viewer, events) if (shown := shown_in(entry))]


def still_up(viewer: Viewer) -> list[Shown]:
    """All that has not been taken down, oldest first. The newer ones cover the older."""
    if not (numbers := viewer.campaign.showing):
        return []
    return _among(viewer, list(viewer.campaign.events.filter(seq__in=list(map(int, numbers))).order_by("seq")))


def now(viewer: Viewer) -> list[Shown]:
    """The newest thing that is up for everyone, and then the newest for chosen players, if the viewer may see it."""
    newest = {shown.to_everyone: shown for shown in still_up(viewer)}
    return [newest[to_everyone] for to_everyone in (True, False) if to_everyone in newest]
