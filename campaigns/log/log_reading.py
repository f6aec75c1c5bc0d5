"""Reading the log, a page at a time and through filters."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import get_args

from django.db.models import Max, Min

from campaigns import queries
from campaigns.engine.action_parts import Kind
from campaigns.log.log_entries import LogEntry, entries
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer

KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Filter:
    character: int | None = None
    kind: str | None = None
    session: int | None = None
    # The numbers of the events in the downtime on each side of it. Downtime goes with the earlier session.
    downtime_before: range = range(0)
    downtime_after: range = range(0)

    def sessions(self, viewer: Viewer) -> list[int]:
        """Those that its events are stored under. The present one has the next one's too, if its own end was undone."""
        if not self.session:
            return []
        runs_on = self.downtime_after or self.session == viewer.campaign.session
        return [self.session, self.session + 1] if runs_on else [self.session]

    def streams(self, viewer: Viewer) -> list[dict[str, int | str]]:
        """Filters that between them give the events, each shaped so that an index has it in order."""
        found: list[dict[str, int | str]] = [{"campaign": viewer.campaign.pk}]
        if self.character:
            viewer.seat(self.character)
            found = [{"character": self.character}, {"others": self.character}]
        if sessions := self.sessions(viewer):
            found = [stream | {"session": session} for stream in found for session in sessions]
        return [stream | {"kind": self.kind} for stream in found] if self.kind else found

    def passes(self, entry: LogEntry) -> bool:
        """Match only on what the viewer sees, so that a filter cannot reveal who “Someone” is, or a secret's kind."""
        named = not self.character or any(line.id == self.character for line in entry.lines)
        return named and (entry.open or not self.kind) and self._in_session(entry.event)

    def matches(self, viewer: Viewer, entry: LogEntry) -> bool:
        """`passes`, for an event that was not fetched through `streams`."""
        event, sessions = entry.event, self.sessions(viewer)
        return self.kind in (None, event.kind) and (not sessions or event.session in sessions) and self.passes(entry)

    def _in_session(self, event: Event) -> bool:
        """The session number goes up when a session ends, so the downtime after it is stored under the next number."""
        if event.session == self.session:
            return event.place not in self.downtime_before
        return not self.downtime_after or event.place in self.downtime_after


def read(
    viewer: Viewer, count: int, *, after: int | None = None, before: int | None = None, only: Filter | None = None
) -> list[LogEntry]:
    """The first `count` entries that the viewer may see: forward from `after`, or else back from `before`.

    Pages read backwards, and get only the last save of each run.
    """
    only = only or Filter()
    backward = after is None

    def scan(stream: dict[str, int | str], edge: int, size: int) -> Iterator[LogEntry]:
        while True:
            batch = queries.events_from(
                edge,
                *stream.values(),
                by=tuple(stream),
                backward=backward,
                keepers=viewer.is_keeper,
                fold=backward,
                size=size,
            )
            yield from filter(only.passes, entries(viewer, batch))
            if len(batch) < size:
                return
            edge, size = batch[-1].seq, min(4 * size, 1000)

    start = (before or viewer.campaign.seq + 1) if after is None else after
    end: dict[str, int] = {}
    if only.session and (only.character or only.kind):  # no index has both, so keep to that stretch of the log
        stored = viewer.campaign.events.filter(session__in=only.sessions(viewer))
        first, last = stored.aggregate(first=Min("seq", default=0), last=Max("seq", default=0)).values()
        start, end = (
            (min(start, last + 1), {"seq__gte": first}) if backward else (max(start, first - 1), {"seq__lte": last})
        )
    scans = [scan(stream | end, start, count) for stream in only.streams(viewer)]
    return list(islice(heapq.merge(*scans, key=lambda entry: entry.event.seq, reverse=backward), count))


def batches(viewer: Viewer, size: int = 1000) -> Iterator[list[LogEntry]]:
    """The whole log, oldest first, without events added since the `Viewer` was created."""
    after = 0
    while found := [entry for entry in read(viewer, size, after=after) if entry.event.seq <= viewer.campaign.seq]:
        yield found
        after = found[-1].event.seq
