"""What a character has been rolling lately."""

from collections import Counter

from django.db.models import QuerySet

from campaigns.models import Event, Seat
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer
from rules.core.results import Attempt, find

LATELY = 30  # rolls


@prepared
def _latest_rolls(seat: int, *, secret: bool) -> QuerySet[Event]:
    rolls = Event.objects.originals_in_force().filter(character=seat, kind="rolls")
    known = rolls if secret else rolls.filter(audience__in=[Event.Audience.PUBLIC, Event.Audience.PRIVATE])
    return known.only("details").order_by("-seq")[:LATELY]


def rolled(viewer: Viewer, seat: Seat) -> Counter[str]:
    """How often, by each roll's label. It is for a character's controllers, and secret rolls count only for keepers."""
    latest = _latest_rolls.columns(["details"], seat.pk, secret=viewer.is_keeper) if viewer.controls(seat) else []
    attempts = (find(details.results_of(seat.pk), Attempt) for [details] in latest)
    return Counter(label for attempt in attempts if attempt and (label := attempt.heading([])))
