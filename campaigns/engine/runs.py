"""A run is one person's saves of one text, one after another. Pages show it as one line, with one undo.

Each save is still an event. Its result says which run it is in, and all but the last are marked as folded.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.engine.context import ActionContext
from campaigns.models import Change, Event

TEXTS = ("text", "description", "private_notes", "keeper_notes", "previously")
LONGEST_PAUSE = timedelta(hours=1)
LONGEST_RUN = 1000


def _saves(change: Change) -> QuerySet[Change]:
    return Change.objects.filter(kind=change.kind, record=change.record, path=change.path).order_by("event")


def extend(context: ActionContext, action: str, changes: list[Change]) -> None:
    """If this event continues a run of saves of one text, mark the previous save as folded, which hides it on pages."""
    if len(changes) != 1 or changes[0].path not in TEXTS or context.revised:
        return
    latest = _saves(changes[0]).select_related("event").only("event").last()
    if not latest or (last := latest.event).undone or last.imported or last.created < timezone.now() - LONGEST_PAUSE:
        return
    saves = last.details.result.get("saves", 1)
    same = (last.member_id, last.action, last.details.by_keeper) == (
        context.viewer.member.pk,
        action,
        context.play.by_keeper,
    )
    if same and saves < LONGEST_RUN and last.changes.count() == 1:
        context.play.result.update(saves=saves + 1, first_save=last.details.result.get("first_save", last.seq))
        context.play.result.update(last_save=last.seq)
        Event.objects.filter(pk=last.pk).update(folded=True)


def up_to(event: Event) -> list[Event]:
    """The saves of its run that are in force, oldest first and ending with it."""
    if not (first := event.details.result.get("first_save")):
        return [event]
    earlier = _saves(event.changes.get()).filter(event__seq__gte=first, event__seq__lt=event.seq)
    events = Event.objects.originals_in_force().filter(pk__in=earlier.values("event"))
    return [*events.order_by("seq"), event]


def show_the_one_before(event: Event) -> None:
    """When one save is undone alone, unfold the previous one, so that the log still shows the rest of the run."""
    if before := event.details.result.get("last_save"):
        event.campaign.events.filter(seq=before).update(folded=False)
