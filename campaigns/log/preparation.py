"""Edits that were made outside play, which a page's log folds into one line."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import QuerySet

from campaigns import actions
from campaigns.log import log_reading
from campaigns.log.log_entries import LogEntry
from campaigns.models import Campaign, Event
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer

SHORTEST_FOLD = 3
REACH = 48  # events


def _is_preparation(slug: str) -> bool:
    action = actions.BY_SLUG.get(slug)
    return bool(action and (action.is_edit if action.log.prepares is None else action.log.prepares))


def _marked(campaign: Campaign, entries: list[LogEntry]) -> Iterator[tuple[bool, LogEntry]]:
    """An event is outside play if its session has not begun, or began after it."""
    not_begun = set() if campaign.playing else {campaign.session}
    for entry in entries:
        yield entry.event.session in not_begun and _is_preparation(entry.action), entry
        if entry.action == "start-session" and not entry.event.undone:
            not_begun.add(entry.event.session)


def folded(campaign: Campaign, entries: list[LogEntry]) -> list[list[LogEntry]]:
    """The lines of a log that is read newest first. One with several entries is a stretch of preparation."""
    lines = []
    for preparing, marked in groupby(_marked(campaign, entries), key=lambda pair: pair[0]):
        stretch = [entry for _, entry in marked]
        lines += [stretch] if preparing and len(stretch) >= SHORTEST_FOLD else [[entry] for entry in stretch]
    return lines


def reaching_past(viewer: Viewer, entries: list[LogEntry]) -> tuple[list[list[LogEntry]], bool]:
    """A full page of lines, and whether there are more. Preparation must not push the last evening off the table."""
    lines, edge = folded(viewer.campaign, entries), entries[-1].event.seq
    if len(lines[-1]) == 1 or (len(lines) == 1 and _nothing_else_in_reach(viewer, edge)):
        return lines, True
    earlier = log_reading.read(viewer, REACH, before=edge)
    lines = folded(viewer.campaign, entries + earlier)
    return lines[: len(entries)], len(earlier) == REACH or len(lines) > len(entries)


@prepared
def _actions_before(campaign: int, edge: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign, seq__lt=edge, folded=False).only("action").order_by("-seq")[:REACH]


def _nothing_else_in_reach(viewer: Viewer, edge: int) -> bool:
    """Much quicker to ask than to read them all. It counts secret events too, so it is only for a keeper."""
    slugs = _actions_before.column("action", viewer.campaign.pk, edge) if viewer.is_keeper and edge > REACH else []
    return len(slugs) == REACH and all(map(_is_preparation, slugs))
