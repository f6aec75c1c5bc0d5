"""The queries of an undo or a correction. They are asked again for each later event in its way, so are kept cheap."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from campaigns import actions
from campaigns.models import Campaign, Change, Event
from campaigns.models.log import UNDO
from campaigns.prepared import prepared

event_by_id = prepared(lambda pk: Event.objects.filter(pk=pk))
citing = prepared(lambda event: Event.objects.filter(cites=event, undone=False).exclude(action=UNDO))


@prepared
def writes_to(record: int, campaign: int, start: int, *, kind: str) -> QuerySet[Change, Any]:
    """From the event numbered `start`. Its id is looked up first, so that an index skips all earlier changes."""
    first = Event.objects.filter(campaign=campaign, seq__gte=start).order_by("seq").values("pk")[:1]
    changes = Change.objects.filter(kind=kind, record=record, event__gte=first).order_by("event", "pk")
    of_event = [f"event__{name}" for name in ("pk", "seq", "revises", "action", "undone")]
    return changes.values_list(*of_event, "path", "before", "after", "packed", "base")


class LaterEvents:
    """A campaign's events from the number `start` on. Nothing is fetched twice."""

    def __init__(self, campaign: Campaign, start: int) -> None:
        self.campaign, self.start = campaign, start
        self._in_force: dict[int, list[tuple[int, int]]] = {}
        self._premised: dict[frozenset[int], list[Event]] = {}

    def in_force_at(self, places: Collection[int], *, after: int) -> set[int]:
        """The ids of those that stand at these places, and were made after the event numbered `after`."""
        if unknown := set(places) - self._in_force.keys():
            self._in_force |= {place: [] for place in unknown}
            standing = Event.at_places(self.campaign, unknown).filter(undone=False).exclude(action=UNDO)
            for pk, seq, revises in standing.values_list("pk", "seq", "revises"):
                for place in unknown & {seq, revises}:
                    self._in_force[place].append((pk, seq))
        return {pk for place in places for pk, seq in self._in_force[place] if seq > after}

    def premised(self, seats: frozenset[int]) -> list[Event]:
        """Those of these characters that could only happen under some condition."""
        if seats and seats not in self._premised:
            since = self.campaign.events.filter(seq__gt=self.start, action__in=actions.PREMISED)
            self._premised[seats] = list(since.filter(Q(character__in=seats) | Q(others__in=seats)).distinct())
        return self._premised.get(seats, [])
