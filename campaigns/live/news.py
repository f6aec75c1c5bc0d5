"""What has happened in a campaign since a listener was last sent anything."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from campaigns import queries
from campaigns.log import log_entries
from campaigns.models import Change, Event, Seat
from campaigns.visibility.roster import Roster

BATCH = 100  # events
BATCH_LINES = 600  # results and steps: a batch of events for large groups ends early


@dataclass
class News:
    """The events after one sequence number, fetched once for all listeners at that number."""

    roster: Roster
    after: int
    only_redraw: bool = False  # it holds no events, which makes a page draw its regions again

    @cached_property
    def events(self) -> list[Event]:
        campaign = self.roster.campaign
        if self.only_redraw or self.after >= campaign.seq:
            return []
        events = queries.events_between(campaign.pk, self.after, campaign.seq, most=BATCH)
        lines = list(accumulate(len(event.details.parts) + len(event.details.steps) for event in events))
        return events[: bisect_left(lines, BATCH_LINES) + 1]

    @cached_property
    def changes(self) -> dict[int, list[Change]]:
        return log_entries.changes_of(self.events)

    @property
    def all_changes(self) -> Iterator[Change]:
        return chain.from_iterable(self.changes.values())

    @cached_property
    def amended(self) -> list[Event]:
        """The earlier events that these undid or revealed."""
        return list(Event.objects.filter(pk__in=ids).order_by("seq")) if (ids := self.touched(Event.KIND)) else []

    def touched(self, kind: str, path: str | None = None) -> set[int]:
        return {change.record for change in self.all_changes if change.kind == kind and path in (None, change.path)}

    @cached_property
    def changed_seats(self) -> set[int]:
        """Those with more than a skill's tick, which is all that many rolls change."""
        world = self.roster.campaign.world
        is_tick = world.ruleset.undo_rules(world).accumulates
        return {change.record for change in self.all_changes if change.kind == Seat.KIND and not is_tick(change.path)}
