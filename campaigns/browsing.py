"""Reading the log, a page at a time and through filters."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import QuerySet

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
    "care": ("wound", "take-damage", "first-aid", "week-of-healing", "psychoanalysis", "deep-therapy",
             "treat-derangement", "rehabilitate", "downtime"),
    "edits": ("create-character", "edit", "adjust", "mark-health", "set-portrait", "delete-character",
              "restore-character", "set-age", "choose-occupation", "configure", "undo"),
    "time": ("advance-clock", "next-morning", "end-scene", "start-session", "end-session", "downtime"),
    "journal": ("write-entry", "edit-entry", "share-entry", "delete-entry", "restore-entry"),
}  # fmt: skip


@dataclass(frozen=True)
class Filter:
    character: int | None = None
    kind: str | None = None
    session: int | None = None

    def narrow(self, events: QuerySet[Event], current_session: int) -> QuerySet[Event]:
        if self.character:
            cameos = Event.others.through.objects.filter(seat=self.character).values("event")
            events = events.filter(pk__in=Event.objects.filter(character=self.character).values("pk").union(cameos))
        if self.kind:
            events = events.filter(action__in=KINDS[self.kind])
        if self.session == current_session:  # it has any later ones too, if their start was undone
            return events.filter(session__gte=self.session)
        return events.filter(session=self.session) if self.session else events

    def passes(self, entry: Entry) -> bool:
        """By what the viewer sees: that an entry matches must not say who “Someone” is, or what a secret was."""
        named = not self.character or any(line.id == self.character for line in entry.lines)
        return named and (entry.open or not self.kind)


def read(
    viewer: Viewer, count: int, *, after: int | None = None, before: int | None = None, only: Filter | None = None
) -> list[Entry]:
    """The first `count` entries that the viewer may see: forward from `after`, or else back from `before`."""
    only = only or Filter()
    # Ids rise with sequence numbers, and each filter's index is in the order of ids.
    order = "seq" if only == Filter() else "pk"
    events = only.narrow(
        viewer.campaign.events.order_by(f"-{order}" if after is None else order), viewer.campaign.session
    )
    if not viewer.is_keeper:
        events = events.exclude(audience=Event.Audience.KEEPERS)
    beyond, edge = ("seq__lt", before or viewer.campaign.seq + 1) if after is None else ("seq__gt", after)

    def scan(edge: int, size: int) -> Iterator[Entry]:
        while True:
            batch = list(events.filter(**{beyond: edge})[:size])
            yield from filter(only.passes, entries(viewer, batch))
            if len(batch) < size:
                return
            edge, size = batch[-1].seq, min(4 * size, 1000)

    return list(islice(scan(edge, count), count))
