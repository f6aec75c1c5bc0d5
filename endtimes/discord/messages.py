"""What stands in the channel for an event or a journal entry: what an onlooker sees of it now, which may be nothing."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.template.loader import render_to_string
from rest_framework.exceptions import APIException

from campaigns.actions.common.sessions import END_SESSION
from campaigns.journal import journal_access, showing
from campaigns.log import game_sessions, movements
from campaigns.log.log_entries import LogEntry
from campaigns.log.recaps import Recap
from campaigns.models import Campaign, Event, JournalEntry
from campaigns.models.log import UNDO
from campaigns.visibility.onlooker import onlooker
from campaigns.visibility.viewer import Viewer
from endtimes.discord import text
from endtimes.web.prose.markdown import formatted, told_before

PICTURES_A_MESSAGE = 4  # Discord takes ten, but only 25 MiB in a request


@dataclass(frozen=True)
class Message:
    content: str = ""
    pictures: tuple[int, ...] = ()

    @property
    def digest(self) -> str:
        return sha256(f"{self.pictures} {self.content}".encode()).hexdigest()


def about(campaign_id: int, kind: str, record: int) -> list[Message]:
    viewer = onlooker(Campaign.objects.get(pk=campaign_id))
    if kind == JournalEntry.KIND:
        return _handout(viewer, viewer.campaign.journal.get(pk=record))
    entry = LogEntry(viewer, Event.objects.get(pk=record))
    if not entry.open or entry.event.undone or entry.event.action == UNDO:
        return []
    if shown := showing.shown_in(entry):
        return _written("shown", shown=shown) + _pictured([shown.picture] if shown.picture else [])
    return _roll(entry) + (_recap(viewer, entry.result["session"]) if entry.event.action == END_SESSION.slug else [])


def _written(template: str, **context: Any) -> list[Message]:
    return list(map(Message, text.contents(render_to_string(f"discord/{template}.html", context))))


def _pictured(pictures: list[int]) -> list[Message]:
    starts = range(0, len(pictures), PICTURES_A_MESSAGE)
    return [Message(pictures=tuple(pictures[start : start + PICTURES_A_MESSAGE])) for start in starts]


def _handout(viewer: Viewer, entry: JournalEntry) -> list[Message]:
    if not journal_access.may_read(viewer, entry):
        return []
    html = formatted(journal_access.text_for(viewer, entry), {})
    return _written("handout", entry=entry, html=html) + _pictured(journal_access.pictures_for(viewer, entry))


def _roll(entry: LogEntry) -> list[Message]:
    overruled = any(line.replaced for line in entry.lines)
    standing = [line for line in entry.lines if line.results and not line.replaced]
    if not standing and (overruled or not entry.rolls):
        return []
    who = next((line.name for line in entry.lines), entry.by)
    steps = [] if overruled else entry.steps  # they may tell of the result that was replaced
    return _written("roll", entry=entry, lines=standing, who=who, steps=steps)


def _recap(viewer: Viewer, number: int) -> list[Message]:
    with suppress(APIException):  # the session is too long to have one
        told, session = Recap(viewer, number), game_sessions.find(viewer.campaign, number)
        return _written(
            "recap",
            name=game_sessions.name(number, session.title),
            recap=told.json(),
            previously=told_before(viewer, session, with_secrets=False),
            tracks=movements.tracks(viewer.campaign.world),
            highlights={"The best rolls": told.best, "The worst": told.worst},
        )
    return []
