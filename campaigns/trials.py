"""What an undo or a correction would do if later events were kept. It is carried out, and then rolled back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from campaigns import log, standing
from campaigns.errors import Conflict
from campaigns.models import Change, Seat
from campaigns.perform import Done
from campaigns.viewer import Viewer


@dataclass(frozen=True)
class Trial:
    falling: list[log.Entry]  # the later events that cannot stand
    figures: list[tuple[str, list[tuple[str, int | str, int | str]]]]  # by character: now, and afterwards


def entries(viewer: Viewer, conflict: Conflict) -> list[log.Entry]:
    return log.entries(viewer, list(viewer.campaign.events.filter(pk__in=conflict.facts["blocked_by"]).order_by("seq")))


def keeping_later(viewer: Viewer, revise: Callable[..., Done]) -> Trial | None:
    """None if too many events cannot stand."""
    falling, after = [], None
    for with_later in False, True:
        try:
            after = _figures_after(viewer, partial(revise, keep_later=True, with_later=with_later))
            break
        except Conflict as conflict:
            falling = entries(viewer, conflict)
    if after is None:
        return None
    viewer.roster.fetch(after)
    seats, world = viewer.roster.seats, viewer.campaign.world
    moved = {pk: list(standing.moved(standing.figures_of(seats[pk].sheet, world), now)) for pk, now in after.items()}
    return Trial(falling, [(str(seats[pk]), rows) for pk, rows in moved.items() if rows])


def _figures_after(viewer: Viewer, revise: Callable[[], Done]) -> dict[int, dict[str, int | str]]:
    with transaction.atomic():
        after = revise().viewer
        made = Change.objects.filter(event__campaign=after.campaign, event__seq__gt=viewer.campaign.seq, kind=Seat.KIND)
        changed = sorted(set(made.values_list("record", flat=True)))
        transaction.set_rollback(True)
    return {pk: standing.figures_of(after.roster.seats[pk].sheet, after.campaign.world) for pk in changed}
