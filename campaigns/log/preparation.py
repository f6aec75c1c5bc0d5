"""Edits that were made outside play, which a page's log folds into one line."""

from collections.abc import Iterator
from itertools import groupby

from campaigns import actions
from campaigns.log.log_entries import LogEntry
from campaigns.models import Campaign

SHORTEST_FOLD = 3


def _is_preparation(entry: LogEntry) -> bool:
    action = actions.BY_SLUG.get(entry.action)
    return bool(action and (action.is_edit if action.log.prepares is None else action.log.prepares))


def _marked(campaign: Campaign, entries: list[LogEntry]) -> Iterator[tuple[bool, LogEntry]]:
    """An event is outside play if its session has not begun, or began after it."""
    not_begun = set() if campaign.playing else {campaign.session}
    for entry in entries:
        yield entry.event.session in not_begun and _is_preparation(entry), entry
        if entry.action == "start-session" and not entry.event.undone:
            not_begun.add(entry.event.session)


def folded(campaign: Campaign, entries: list[LogEntry]) -> list[list[LogEntry]]:
    """The lines of a log that is read newest first. One with several entries is a stretch of preparation."""
    lines = []
    for preparing, marked in groupby(_marked(campaign, entries), key=lambda pair: pair[0]):
        stretch = [entry for _, entry in marked]
        lines += [stretch] if preparing and len(stretch) >= SHORTEST_FOLD else [[entry] for entry in stretch]
    return lines
