"""Carrying out an undo or a correction, together with undoing what is in its way.

Looking far back takes time, and on SQLite every table waits for the one lock. So the work is planned without the lock,
and saved only if nothing has happened at the table meanwhile.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction
from rest_framework.exceptions import NotFound

from campaigns.engine.perform import Done
from campaigns.engine.revisions import amendments, obstacles, undo
from campaigns.engine.revisions.past import Past
from campaigns.engine.revisions.undo import Plan
from campaigns.errors import Conflict
from campaigns.log import log_entries
from campaigns.models import Campaign, Event
from campaigns.visibility.viewer import Viewer

TRIES_WITHOUT_THE_LOCK = 3
QUICK_STEPS, QUICK_SPAN = 15, 500  # the most undos, and the most events back, for a single short transaction

Planner = Callable[..., Plan]  # takes the viewer, the event and `keep_later`
Once = Callable[[Callable[[], Done]], Done]  # wraps the transaction that saves the result


class OutOfDate(Exception):
    """Something has happened since the plan was made."""


class Blocked(Conflict):
    """Later events are in a plan's way."""

    def __init__(self, message: str, plan: Plan, **facts: Any) -> None:
        super().__init__(message, **facts)
        self.plan = plan


def _directly(save: Callable[[], Done]) -> Done:
    return save()


def find(user: Any, event_id: int) -> tuple[Viewer, Event]:
    """An event that the user knows of."""
    viewer, event = Viewer.of(user, events=event_id), Event.objects.get(pk=event_id)
    if not log_entries.LogEntry(viewer, event).visible and event.member_id != viewer.member.pk:
        raise NotFound
    return viewer, event


def revise(
    user: Any,
    event_id: int,
    planner: Planner,
    *,
    with_later: bool = False,
    keep_later: bool = False,
    once: Once = _directly,
) -> Done:
    """`keep_later` lets later events stand where they can. `with_later` undoes those that are then still in the way."""

    def attempt(viewer: Viewer, event: Event) -> Done:
        plan = planner(viewer, event, keep_later=keep_later)
        _require_a_way(plan, with_later=with_later, keep_later=keep_later)
        done = carry_out(plan, once)
        for sequel in plan.sequels:
            with suppress(Conflict):  # later events now conflict with restoring this answer
                revise(user, sequel, undo.plan, keep_later=keep_later)
        return done

    for _ in range(TRIES_WITHOUT_THE_LOCK):
        viewer, event = find(user, event_id)
        try:
            return attempt(viewer, event)
        except Exception:
            # A concurrent write can make unlocked reads inconsistent and cause any error, so retry if there was one.
            if not Campaign.objects.filter(pk=viewer.campaign.pk, seq__gt=viewer.campaign.seq).exists():
                raise
    with transaction.atomic():
        Viewer.of(user, lock=True, events=event_id)
        return attempt(*find(user, event_id))


def _require_a_way(plan: Plan, *, with_later: bool, keep_later: bool) -> None:
    blocking = plan.blockers
    too_many = len(blocking) > obstacles.MOST_TOGETHER
    if too_many or (blocking and not with_later):
        why = "Later events cannot stand without this one." if keep_later else "Later events depend on this one."
        why += f" At most {obstacles.MOST_TOGETHER} can be undone together." * too_many
        seen = [entry.event.pk for entry in log_entries.entries(plan.viewer, blocking)]
        raise Blocked(why, plan, blocked_by=seen, **({"too_many": True} if too_many else {}))
    for each in plan.later:
        undo.require_right(plan.viewer, each)


def is_quick(plan: Plan) -> bool:
    span = plan.viewer.campaign.seq - plan.event.place
    return not plan.later or (len(plan.later) <= QUICK_STEPS and span <= QUICK_SPAN)


def carry_out(plan: Plan, once: Once = _directly) -> Done:
    """A long plan commits each undo separately, newest first. The campaign is consistent after each commit."""
    if not plan.later:
        plan.amendment.work_out()  # before `once` begins its transaction
    if is_quick(plan):
        return once(transaction.atomic(lambda: _in_steps(plan, _directly)))
    return _in_steps(plan, once)


def _in_steps(plan: Plan, once: Once) -> Done:
    viewer = plan.viewer
    for later in reversed(plan.later):
        each = Event.objects.get(pk=later.pk)  # undoing one of them may have altered another
        if not undo.done_already(each):
            amendment = amendments.reversal(Past(viewer, each.place), each)
            amendment.work_out()
            with _as_planned(viewer):
                undo.take_back(viewer, each, amendment, along_with=plan.event)
    amendment = plan.again() if plan.later else plan.amendment
    amendment.work_out()

    def save() -> Done:
        with _as_planned(viewer):
            return plan.save(amendment)

    return once(save)


@contextmanager
def _as_planned(viewer: Viewer) -> Iterator[None]:
    with transaction.atomic():
        if Viewer.of(viewer.member.user_id, lock=True, pk=viewer.campaign.pk).campaign.seq != viewer.campaign.seq:
            raise OutOfDate
        yield
