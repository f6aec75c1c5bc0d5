"""Edits that were made outside play, which a page's log folds into one line."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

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


class Lines(NamedTuple):
    lines: list[list[LogEntry]]
    more: bool
    unread: int = 0  # edits that belong to the first line, beyond those that it holds


@prepared
def _actions_before(campaign: int, edge: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign, seq__lt=edge, folded=False)
    return events.only("seq", "action").order_by("-seq")[:REACH]


def reaching_past(viewer: Viewer, entries: list[LogEntry]) -> Lines:
    """A full page of entries, as about as many lines: preparation must not push the last evening off the table."""
    campaign, edge, length = viewer.campaign, entries[-1].event.seq, len(entries)
    lines = folded(campaign, entries)
    if len(lines[-1]) == 1:
        return Lines(lines, True)
    if len(lines) == 1 and viewer.is_keeper and edge > REACH:
        # She sees every event, so the rest of a long stretch can be counted without being read.
        actions_before = _actions_before.columns(["seq", "action"], campaign.pk, edge)
        unread = [seq for seq, _ in takewhile(lambda row: _is_preparation(row[1]), actions_before)]
        if len(unread) == REACH:
            return Lines(lines, True, REACH)
        earlier = log_reading.read(viewer, length - 1, before=min([edge, *unread]))
        return Lines(lines + folded(campaign, earlier), len(earlier) == length - 1, len(unread))
    earlier = log_reading.read(viewer, REACH, before=edge)
    lines = folded(campaign, entries + earlier)
    return Lines(lines[:length], len(earlier) == REACH or len(lines) > length)
