"""Undo is a new event that takes an event's changes back, and marks it as undone. To undo an undo is a redo."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from rest_framework.exceptions import NotFound, PermissionDenied

from campaigns import amendments, log, obstacles, runs, standing
from campaigns.action import Action, Who
from campaigns.actions import EDITS
from campaigns.amendments import Amendment
from campaigns.errors import Conflict
from campaigns.models import Event
from campaigns.past import UNDO, Past
from campaigns.perform import Done, perform_locked
from campaigns.turn import Turn
from campaigns.viewer import Viewer

LEFT_FOR_GOOD = "leave"


def locked(user: Any, event_id: int) -> tuple[Viewer, Event]:
    """Lock the campaign of an event that the user knows of."""
    viewer, event = Viewer.of(user, lock=True, events=event_id), Event.objects.get(pk=event_id)
    if not log.Entry(viewer, event).visible and event.member_id != viewer.member.pk:
        raise NotFound
    return viewer, event


def undo(user: Any, event_id: int, **how: bool) -> Done:
    with transaction.atomic():
        viewer, event = locked(user, event_id)
        return undo_locked(viewer, event, **how)


def undo_locked(
    viewer: Viewer, event: Event, *, with_later: bool = False, keep_later: bool = False, whole_run: bool = False
) -> Done:
    """`keep_later` lets later events stand where they can. `with_later` undoes those that are then still in the way."""
    _require_right(viewer, event)
    if keep_later:
        viewer.require_keeper("keep what came after an event that is undone")
    if _done_already(event):
        raise Conflict("That has been undone already.", blocked_by=[])
    amendment = amendments.reversal(Past(viewer, event.place), event, whole_run=whole_run)
    later = obstacles.in_the_way(event, amendment, obstacles.written_by(amendment), keep_later=keep_later, whose=None)
    if clear_the_way(viewer, event, later, with_later=with_later, keep_later=keep_later):
        amendment = amendments.reversal(Past(viewer, event.place), event, whole_run=whole_run)
    if amendment.target.undone and obstacles.lacks_its_premise(amendment.past, amendment.target):
        raise Conflict("That cannot come back: something that it rested on has been taken back.", blocked_by=[])
    done = _take_back(viewer, event, amendment, explained=keep_later)
    if event.action == UNDO:
        _bring_answers_back(viewer, event, keep_later=keep_later)
    return done


def _done_already(event: Event) -> bool:
    """Also by another way: a redo has nothing to take back once its event has been undone again."""
    targets, redo = amendments.toggled(event)
    return event.undone or any(target.undone != redo for target in targets)


def _bring_answers_back(viewer: Viewer, undo: Event, *, keep_later: bool) -> None:
    """They went with the event that asked for them, in the undos just before its own."""
    for earlier in viewer.campaign.events.filter(seq__lt=undo.seq).order_by("-seq")[: obstacles.MOST_TOGETHER]:
        if not undo.cites or earlier.story.result.get("along_with") != undo.cites.seq:
            return
        if earlier.cites and earlier.cites.answers_id:
            with suppress(Conflict):  # something has been built on its absence
                undo_locked(viewer, earlier, keep_later=keep_later)


def clear_the_way(viewer: Viewer, event: Event, later: list[Event], *, with_later: bool, keep_later: bool) -> bool:
    """Undo the later events, newest first, or refuse. Whether there were any."""
    blockers = _but_for_answers(event, later)
    too_many = len(blockers) > obstacles.MOST_TOGETHER
    if too_many or (blockers and not with_later):
        why = "Later events cannot stand without this one." if keep_later else "Later events depend on this one."
        why += f" At most {obstacles.MOST_TOGETHER} can be undone together." * too_many
        seen = [entry.event.pk for entry in log.entries(viewer, blockers)]
        raise Conflict(why, blocked_by=seen, **({"too_many": True} if too_many else {}))
    for each in reversed(later):
        _require_right(viewer, each)
        each = Event.objects.get(pk=each.pk)  # undoing one of them may have altered another
        if not _done_already(each):
            _take_back(viewer, each, amendments.reversal(Past(viewer, each.place), each), along_with=event)
    return bool(later)


def _but_for_answers(event: Event, later: list[Event]) -> list[Event]:
    """The answers to a request go with the event that filed it, and do not count as blocking it."""
    family = {event.seq}
    for each in later:
        if each.answers and each.answers.seq in family:
            family.add(each.seq)
    return [each for each in later if each.seq not in family]


def _require_right(viewer: Viewer, event: Event) -> None:
    if event.action == LEFT_FOR_GOOD:
        raise Conflict("A deleted account cannot be brought back.", blocked_by=[])
    if event.imported:
        raise Conflict("This happened before the campaign was imported. Edit the figures instead.", blocked_by=[])
    if not may_undo(log.Entry(viewer, event)):
        raise PermissionDenied(viewer.campaign.worded("Players undo their own edits. The rest is for a keeper."))


def may_undo(entry: log.Entry) -> bool:
    event, viewer = entry.event, entry.viewer
    if viewer.is_keeper:
        return not event.imported and event.action != LEFT_FOR_GOOD
    return entry.by_this_player and event.action in EDITS and event.character_id in {None, *entry.own}


def _take_back(
    viewer: Viewer, event: Event, amendment: Amendment, *, along_with: Event | None = None, explained: bool = False
) -> Done:
    target, redo = amendment.target, amendment.target.undone

    def run(turn: Turn) -> None:
        for part in event.story.parts:
            turn.actor(viewer.roster.seats[part.id])
        amendment.write(turn)
        turn.set(event, undone=True)
        for each in *amendment.along, target:
            turn.set(each, undone=not redo)
        if not (redo or amendment.along):
            runs.show_the_one_before(target)
        turn.play.result.update({"along_with": along_with.seq} if along_with else {})
        turn.cites = turn.revised = event
        turn.readers = event.story.readers
        turn.audience = Event.Audience.KEEPERS if event.audience == Event.Audience.SECRET else event.audience
        turn.play.announce("table.redone" if redo else "table.undone", title=target.title)
        if explained:
            standing.explain(turn)

    viewer.roster.fetch(part.id for part in event.story.parts)
    action = Action(
        UNDO, "Redo" if redo else "Undo", run, on_character=False, who=Who.MEMBER, rolls=False, by_hand=True
    )
    return perform_locked(viewer, action, viewer.roster.seats.get(event.character_id or 0), {})
