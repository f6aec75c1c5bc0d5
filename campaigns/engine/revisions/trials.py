"""What an undo or a correction would do if later events were kept. It is carried out, and then rolled back."""

from dataclasses import dataclass

from django.db import transaction

from campaigns.engine.revisions import carried_figures, obstacles, revising
from campaigns.engine.revisions.undo import Plan
from campaigns.errors import Conflict
from campaigns.log import log_entries
from campaigns.models import Change, Event, Seat
from campaigns.visibility.viewer import Viewer

Moves = tuple[str, list[tuple[str, int | str, int | str]]]  # a name, and each figure as it is and as it will be


@dataclass(frozen=True)
class Trial:
    falling: list[log_entries.LogEntry]  # the later events that cannot stand
    figures: list[Moves] | None  # None: it would take too long to try


def entries(viewer: Viewer, conflict: Conflict) -> list[log_entries.LogEntry]:
    """By id alone: given the campaign too, SQLite would walk its whole log to have them in order."""
    return log_entries.entries(viewer, list(Event.objects.filter(pk__in=conflict.facts["blocked_by"]).order_by("seq")))


def keeping_later(today: Viewer, blocked: Plan) -> Trial | None:
    """None if too many events cannot stand. The trial changes the plan's own records, so `today` must be another."""
    plan = blocked.replanned(True)
    if len(falling := plan.blockers) > obstacles.MOST_TOGETHER:
        return None
    return Trial(log_entries.entries(today, falling), _figures(today, plan) if revising.is_quick(plan) else None)


def _figures(today: Viewer, plan: Plan) -> list[Moves] | None:
    try:
        with transaction.atomic():
            after = revising.carry_out(plan).viewer
            made = Change.objects.filter(event__campaign=after.campaign, event__seq__gt=today.campaign.seq)
            changed = sorted(set(made.filter(kind=Seat.KIND).values_list("record", flat=True)))
            after.roster.fetch(changed)  # sheets that only followed the rulebook were not kept
            transaction.set_rollback(True)
    except revising.OutOfDate:
        return None

    def figures(viewer: Viewer, seat_id: int) -> dict[str, int | str]:
        return carried_figures.figures_of(viewer.roster.seats[seat_id].sheet, viewer.campaign.world)

    today.roster.fetch(changed)
    moved = {pk: list(carried_figures.moved(figures(today, pk), figures(after, pk))) for pk in changed}
    return [(str(today.roster.seats[pk]), rows) for pk, rows in moved.items() if rows]
