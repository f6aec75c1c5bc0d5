"""Undo is a new event that puts an event's changes back.

Marking that event as undone is a change like any other, so undoing an undo needs no code of its own.
"""

import re
from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from rest_framework.exceptions import NotFound, PermissionDenied

from campaigns import log
from campaigns.action import Action, Who
from campaigns.actions import EDITS
from campaigns.changes import overlap, value_at, with_value
from campaigns.errors import Conflict
from campaigns.models import Campaign, Change, Event, Member, Note, Record, Request, Seat
from campaigns.perform import Done, perform_locked
from campaigns.turn import Turn
from campaigns.viewer import Viewer

UNDO = "undo"
LATEST_WINS = ("sanity/passing", "scene")  # these never block: the latest write that is in force stands


def locked(user: Any, event_id: int) -> tuple[Viewer, Event]:
    """Lock the campaign of an event that the user knows of."""
    viewer, event = Viewer.of(user, lock=True, events=event_id), Event.objects.get(pk=event_id)
    if not log.Entry(viewer, event).visible and event.member_id != viewer.member.pk:
        raise NotFound
    return viewer, event


def undo(user: Any, event_id: int, *, with_later: bool = False) -> Done:
    with transaction.atomic():
        return undo_locked(*locked(user, event_id), with_later=with_later)


def undo_locked(viewer: Viewer, event: Event, *, with_later: bool = False) -> Done:
    if not may_undo(log.Entry(viewer, event)):
        raise PermissionDenied("Players undo their own edits. The rest is for a keeper.")
    if event.undone:
        raise Conflict("That has been undone already.", blocked_by=[])
    later = dependents(event)
    if not with_later and (blockers := _but_for_answers(event, later)):
        seen = [entry.event.pk for entry in log.entries(viewer, blockers)]
        raise Conflict("Later events depend on this one.", blocked_by=seen)
    if not all(may_undo(log.Entry(viewer, each)) for each in later):
        raise PermissionDenied("A later event that depends on this one is not yours to undo.")
    for each in reversed(later):
        # Undoing one of them may have put another out of force.
        each.refresh_from_db(fields=["undone"])
        if not each.undone:
            _take_back(viewer, each)
    return _take_back(viewer, event)


def may_undo(entry: log.Entry) -> bool:
    event, viewer = entry.event, entry.viewer
    if viewer.is_keeper:
        return True
    return event.member_id == viewer.member.pk and event.action in EDITS and event.character_id in {None, *entry.own}


def dependents(event: Event) -> list[Event]:
    """The later events, still in force, that build on this one or on each other. Oldest first."""
    own = list(event.changes.all())
    written: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)  # the earliest event to write each path
    found: dict[int, Event] = {}
    fresh, fresh_changes = [event], own
    while fresh:
        for change in fresh_changes:
            paths = written[change.kind, change.record]
            paths[change.path] = min(change.event_id, paths.get(change.path, change.event_id))
        # An answer closes its request, so it is found below, as a later write to the same path.
        ids = set(Event.objects.filter(cites__in=fresh, undone=False).exclude(action=UNDO).values_list("pk", flat=True))
        for (kind, record), paths in written.items():
            for change in _later(kind, record, event.pk).select_related("event").defer("event__data"):
                if any(overlap(path, change.path) and _builds_on(change, by) for path, by in paths.items()):
                    ids.add(change.event_id)
        fresh = list(Event.objects.filter(pk__in=ids - found.keys()))
        fresh_changes = [change for changes in log.changes_of(fresh).values() for change in changes]
        found |= {each.pk: each for each in fresh}
    return sorted(found.values(), key=lambda each: each.seq)


def _but_for_answers(event: Event, later: list[Event]) -> list[Event]:
    """The answers to a request go with the event that filed it, and do not count as blocking it."""
    family = {event.seq}
    for each in later:
        if each.answers and each.answers.seq in family:
            family.add(each.seq)
    return [each for each in later if each.seq not in family]


def _later(kind: str, record: int, event_id: int) -> QuerySet[Change]:
    return Change.objects.filter(kind=kind, record=record, event__gt=event_id, event__undone=False)


def _builds_on(change: Change, event_id: int) -> bool:
    if (
        change.event_id <= event_id
        or change.path in LATEST_WINS
        or (change.kind == Event.KIND and change.path in ("audience", "undone"))
    ):
        return False
    if change.event.action == UNDO:
        # An undo and the event that it took back cancel out, if both came later.
        return not _is_counter(change) and (change.event.cites_id or 0) < event_id
    return not (_is_counter(change) and (change.after or 0) > (change.before or 0))


def _is_counter(change: Change) -> bool:
    """Events add to these, so one can be taken out from among the others."""
    if change.kind == Campaign.KIND:
        return change.path == "clock"
    return bool(re.fullmatch(r"skills/[^/]+/ticks|secret_ticks/[^/]+", change.path))


def _take_back(viewer: Viewer, event: Event) -> Done:
    original, restores = event, False
    while original.action == UNDO and original.cites:
        original, restores = original.cites, not restores

    def run(turn: Turn) -> None:
        for part in event.story.parts:
            turn.actor(viewer.roster.seats[part.id])
        for change in event.changes.all():
            draft = turn.draft(_record(viewer, change))
            now = value_at(draft.after, change.path)
            draft.after = with_value(draft.after, change.path, _restored(change, now, redo=event.action == UNDO))
        turn.set(event, undone=True)
        turn.cites, turn.readers = event, event.story.readers
        turn.audience = Event.Audience.KEEPERS if event.audience == Event.Audience.SECRET else event.audience
        turn.play.announce("table.redone" if restores else "table.undone", title=original.title)

    viewer.roster.fetch(part.id for part in event.story.parts)
    action = Action(
        UNDO, "Redo" if restores else "Undo", run, on_character=False, who=Who.MEMBER, rolls=False, by_hand=True
    )
    return perform_locked(viewer, action, viewer.roster.seats.get(event.character_id or 0), {})


def _record(viewer: Viewer, change: Change) -> Record:
    match change.kind:
        case Seat.KIND:
            return viewer.roster.seats[change.record]
        case Campaign.KIND:
            return viewer.campaign
        case Member.KIND:
            return viewer.roster.members[change.record]
    models: dict[str, Any] = {model.KIND: model for model in (Event, Note, Request)}
    record: Record = models[change.kind].objects.get(pk=change.record)
    return record


def _restored(change: Change, now: Any, *, redo: bool) -> Any:
    if _is_counter(change):
        count = (now or 0) - (change.after or 0) + (change.before or 0)
        return count if change.kind == Campaign.KIND else max(0, count) or None
    if change.path in LATEST_WINS:
        return _latest_without(change, redo=redo)
    return change.before


def _latest_without(change: Change, *, redo: bool) -> Any:
    writes = Change.objects.filter(kind=change.kind, record=change.record, path=change.path).order_by("event")
    writes = writes.exclude(event__action=UNDO)
    others = writes.filter(event__gt=change.event_id) if redo else writes.exclude(event=change.event_id)
    if latest := others.filter(event__undone=False).last():
        return latest.after
    return change.before if redo else writes[0].before
