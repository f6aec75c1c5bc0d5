"""Reading the log, a page at a time and through filters."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q, QuerySet

from campaigns.log import Entry, entries
from campaigns.models import Event
from campaigns.viewer import Viewer

KINDS = {
    "rolls": ("skill-check", "group-skill-check", "combined-roll", "opposed-roll", "resistance", "roll", "pool-roll",
              "group-pool-roll", "resisted-roll", "extended-roll"),
    "sanity": ("san-check", "group-san-check", "lose-san", "reward-san", "regain-order", "state-shift", "change-state",
               "trait-test", "act-against", "shift-trait", "set-disorder", "cast-spell", "sanity-loss",
               "group-sanity-loss", "rationalize", "recover-sanity", "place-dot", "resist-derangement", "degeneration",
               "lose-humanity"),
    "combat": ("start-fight", "join-fight", "next-turn", "set-pace", "end-fight", "move-up", "end-turn", "minor-action",
               "set-stance", "leave-fight", "roll-initiative", "attack", "defend", "ready-weapon", "reload",
               "clear-jam", "get-up", "break-free", "intimidate", "no-mind", "confirm-death"),
    "care": ("wound", "take-damage", "first-aid", "week-of-healing", "psychoanalysis", "deep-therapy",
             "treat-derangement", "rehabilitate", "downtime"),
    "edits": ("create-character", "edit", "adjust", "mark-health", "set-portrait", "delete-character",
              "restore-character", "set-age", "choose-occupation", "configure", "undo"),
    "time": ("advance-clock", "next-morning", "end-scene", "start-session", "end-session"),
    "journal": ("write-entry", "edit-entry", "share-entry", "delete-entry", "restore-entry"),
}  # fmt: skip
KIND_OF = {slug: kind for kind, slugs in KINDS.items() for slug in slugs}


@dataclass(frozen=True)
class Filter:
    character: int | None = None
    kind: str | None = None
    session: int | None = None

    def streams(self, viewer: Viewer) -> list[QuerySet[Event]]:
        """Queries that between them give the events, each shaped so that an index has it in order."""
        found = [Event.objects.filter(campaign=viewer.campaign)]
        if self.character:
            viewer.seat(self.character)
            found = [Event.objects.filter(character=self.character), Event.objects.filter(others=self.character)]
        narrowed = Q(kind=self.kind) if self.kind else Q()
        if self.session:
            # The present session also has the next one's events, if its own end was undone.
            sessions = [self.session, self.session + 1] if self.session == viewer.campaign.session else [self.session]
            found = [events.filter(session=session) for events in found for session in sessions]
        if not viewer.is_keeper:
            narrowed &= ~Q(audience=Event.Audience.KEEPERS)
        return [events.filter(narrowed) for events in found]

    def passes(self, entry: Entry) -> bool:
        """By what the viewer sees: that an entry matches must not say who “Someone” is, or what a secret was."""
        named = not self.character or any(line.id == self.character for line in entry.lines)
        return named and (entry.open or not self.kind)


def read(
    viewer: Viewer, count: int, *, after: int | None = None, before: int | None = None, only: Filter | None = None
) -> list[Entry]:
    """The first `count` entries that the viewer may see: forward from `after`, or else back from `before`."""
    only = only or Filter()
    backward = after is None
    beyond, order = ("seq__lt", "-seq") if backward else ("seq__gt", "seq")

    def scan(events: QuerySet[Event], edge: int, size: int) -> Iterator[Entry]:
        while True:
            batch = list(events.filter(**{beyond: edge}).order_by(order)[:size])
            yield from filter(only.passes, entries(viewer, batch))
            if len(batch) < size:
                return
            edge, size = batch[-1].seq, min(4 * size, 1000)

    start = (before or viewer.campaign.seq + 1) if after is None else after
    scans = [scan(events, start, count) for events in only.streams(viewer)]
    return list(islice(heapq.merge(*scans, key=lambda entry: entry.event.seq, reverse=backward), count))
