"""Undo is a new event that takes an event's changes back, and marks it as undone. To undo an undo is a redo."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from rest_framework.exceptions import PermissionDenied

from campaigns.actions import EDITS
from campaigns.engine import runs
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL
from campaigns.engine.context import ActionContext
from campaigns.engine.perform import Done, perform_locked
from campaigns.engine.revisions import amendments, carried_figures, obstacles
from campaigns.engine.revisions.amendments import Amendment
from campaigns.engine.revisions.past import Past
from campaigns.errors import Conflict
from campaigns.log import log_entries
from campaigns.members import passed_notes
from campaigns.models import Event
from campaigns.models.log import UNDO
from campaigns.visibility.viewer import Viewer

LEFT_FOR_GOOD = "leave"


@dataclass
class Plan:
    """An undo or a correction, worked out and not yet saved."""

    viewer: Viewer
    event: Event
    later: list[Event]  # the later events that must be undone first
    amendment: Amendment
    again: Callable[[], Amendment]  # recomputes the amendment once `later` has been undone
    save: Callable[[Amendment], Done]
    replanned: Callable[[bool], "Plan"]  # for another `keep_later`, without reading the past again
    sequels: list[int] = field(default_factory=list)  # the ids of events to undo afterwards, where that can be done
    answers_go: bool = True  # answers to the event's requests are undone with it, without asking the keeper

    @property
    def blockers(self) -> list[Event]:
        """The answers to a request go with the event that filed it, and do not count as blocking it."""
        if not (self.later and self.answers_go):
            return self.later
        place = self.event.place
        family = {place, *self.viewer.campaign.events.filter(revises=place).values_list("seq", flat=True)}
        for each in self.later:
            if each.answers and each.answers.seq in family:
                family.add(each.seq)
        return [each for each in self.later if each.seq not in family or not each.answers]


def plan(viewer: Viewer, event: Event, *, keep_later: bool, whole_run: bool = False) -> Plan:
    def reversal() -> Amendment:
        return amendments.reversal(Past(viewer, event.place), event, whole_run=whole_run)

    require_right(viewer, event)
    if keep_later:
        viewer.require_keeper("keep what came after an event that is undone")
    if done_already(event):
        raise Conflict("That has been undone already.", blocked_by=[])
    amendment = reversal()
    if amendment.target.undone and obstacles.cannot_come_back(amendment):
        raise Conflict("That cannot come back: something that it rested on has been taken back.", blocked_by=[])
    wrote, sequels = obstacles.written_by(amendment), list(_undos_of_its_answers(event))

    def planned(keep_later: bool) -> Plan:
        later = obstacles.in_the_way(event, amendment, wrote, keep_later=keep_later, whose=None)
        save = partial(take_back, viewer, event, explained=keep_later)
        return Plan(viewer, event, later, amendment, reversal, save, planned, sequels)

    return planned(keep_later)


def done_already(event: Event) -> bool:
    """Whether the event is undone, even indirectly: a redo counts as undone once its target is undone again."""
    targets, redo = amendments.toggled(event)
    return event.undone or any(target.undone != redo for target in targets)


def _undos_of_its_answers(revision: Event) -> Iterator[int]:
    """The undos of answers that were saved just before `revision`, as part of it. Undoing it reverses them too."""
    revised = revision.cites_id if revision.action == UNDO else revision.details.corrects
    if not revised:
        return
    events = revision.campaign.events
    seq = events.get(pk=revised).seq
    for earlier in events.filter(seq__lt=revision.seq).order_by("-seq")[: obstacles.MOST_TOGETHER]:
        if earlier.details.result.get("along_with") != seq:
            return
        if earlier.cites and earlier.cites.answers_id:
            yield earlier.pk


def require_right(viewer: Viewer, event: Event) -> None:
    if event.action == LEFT_FOR_GOOD:
        raise Conflict("A deleted account cannot be brought back.", blocked_by=[])
    if event.imported:
        raise Conflict("This happened before the campaign was imported. Edit the figures instead.", blocked_by=[])
    if not may_undo(log_entries.LogEntry(viewer, event)):
        raise PermissionDenied(viewer.campaign.worded("Players undo their own edits. The rest is for a keeper."))


def may_undo(entry: log_entries.LogEntry) -> bool:
    event, viewer = entry.event, entry.viewer
    if viewer.is_keeper:
        return not event.imported and event.action != LEFT_FOR_GOOD
    theirs_to_undo = event.action in EDITS or event.action == passed_notes.PASS
    return entry.by_this_player and theirs_to_undo and event.character_id in {None, *entry.own}


def take_back(
    viewer: Viewer, event: Event, amendment: Amendment, *, along_with: Event | None = None, explained: bool = False
) -> Done:
    target, redo = amendment.target, amendment.target.undone

    def run(context: ActionContext) -> None:
        for part in event.details.parts:
            context.actor(viewer.roster.seats[part.id])
        amendment.write(context)
        context.set(event, undone=True)
        for each in *amendment.along, target:
            context.set(each, undone=not redo)
        if not (redo or amendment.along):
            runs.show_the_one_before(target)
        context.play.result.update({"along_with": along_with.seq} if along_with else {})
        context.cites = context.revised = event
        context.readers = event.details.readers
        context.audience = Event.Audience.KEEPERS if event.audience == Event.Audience.SECRET else event.audience
        title = f"the correction of {target.title}" if target.revises else target.title
        context.play.announce("table.redone" if redo else "table.undone", title=title)
        if explained:
            carried_figures.explain(context)

    viewer.roster.fetch(part.id for part in event.details.parts)
    action = Action(
        UNDO, "Redo" if redo else "Undo", run, on_character=False, who=Who.MEMBER, roll=NO_ROLL, is_edit=True
    )
    return perform_locked(viewer, action, viewer.roster.seats.get(event.character_id or 0), {})
