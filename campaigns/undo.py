"""Undo is a new event that puts an event's changes back.

Marking that event as undone is a change like any other, so undoing an undo needs no code of its own.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec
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
from rules.sheet import Sheet
from rules.storyteller import track

UNDO = "undo"
LEFT_FOR_GOOD = "leave"
MOST_ANSWERS = 100  # as many as a group check can ask
KEEPERS_PATHS = log.UNSEEN | {"kind", "player_id", "shown", "in_play", "status"}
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
    _require_right(viewer, event)
    if event.undone:
        raise Conflict("That has been undone already.", blocked_by=[])
    clear_the_way(viewer, event, dependents(event, list(event.changes.all())), with_later=with_later)
    done = _take_back(viewer, event)
    if event.action == UNDO:
        _bring_answers_back(viewer, event)
    return done


def _bring_answers_back(viewer: Viewer, undo: Event) -> None:
    """They went with the event that asked for them, in the undos just before its own."""
    for earlier in viewer.campaign.events.filter(seq__lt=undo.seq).order_by("-seq")[:MOST_ANSWERS]:
        if not undo.cites or earlier.story.result.get("along_with") != undo.cites.seq:
            return
        if earlier.cites and earlier.cites.answers_id:
            with suppress(Conflict):  # something has been built on its absence
                undo_locked(viewer, earlier)


def clear_the_way(viewer: Viewer, event: Event, later: list[Event], *, with_later: bool) -> None:
    if not with_later and (blockers := _but_for_answers(event, later)):
        seen = [entry.event.pk for entry in log.entries(viewer, blockers)]
        raise Conflict("Later events depend on this one.", blocked_by=seen)
    for each in reversed(later):
        _require_right(viewer, each)
        each.refresh_from_db(fields=["undone", "marks"])  # undoing one of them may have altered another
        if not each.undone:
            _take_back(viewer, each, along_with=event)


def _require_right(viewer: Viewer, event: Event) -> None:
    if event.action == LEFT_FOR_GOOD:
        raise Conflict("A deleted account cannot be brought back.", blocked_by=[])
    if event.imported:
        raise Conflict("This happened before the campaign was imported. Edit the figures instead.", blocked_by=[])
    # Someone who was a keeper at the time may have changed what a player cannot.
    keepers_work = not viewer.is_keeper and any(change.path in KEEPERS_PATHS for change in event.changes.all())
    if keepers_work or not may_undo(log.Entry(viewer, event)):
        raise PermissionDenied(viewer.campaign.worded("Players undo their own edits. The rest is for a keeper."))


def may_undo(entry: log.Entry) -> bool:
    event, viewer = entry.event, entry.viewer
    if viewer.is_keeper:
        return not event.imported and event.action != LEFT_FOR_GOOD
    return event.member_id == viewer.member.pk and event.action in EDITS and event.character_id in {None, *entry.own}


def dependents(event: Event, changes: list[Change], *, character: int | None = None) -> list[Event]:
    """The later events, still in force, that build on these changes or on each other. Oldest first.

    With `character`, what has since been made of the event counts only if it was for that character.
    """
    written: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)  # the earliest event to write each path
    found: dict[int, Event] = {}
    fresh = [event]
    while fresh:
        for change in changes:
            # To bring a record into being is to write all of it.
            path = "" if change.path == "deleted" and not change.after and change.kind != Campaign.KIND else change.path
            paths = written[change.kind, change.record]
            paths[path] = min(change.event_id, paths.get(path, change.event_id))
        for each in fresh:
            written[Event.KIND, each.pk].setdefault(
                f"marks/{character}" if character and each is event else "marks", each.pk
            )
        # An answer closes its request, so it is found as a later write to the same path.
        citing = Event.objects.filter(cites__in=fresh, undone=False).exclude(action=UNDO)
        ids = set(
            (citing.filter(character=character) if character and fresh == [event] else citing).values_list(
                "pk", flat=True
            )
        )
        for (kind, record), paths in written.items():
            for change in _later(kind, record, event.pk).select_related("event").defer("event__story"):
                if any(overlap(path, change.path) and _builds_on(change, by) for path, by in paths.items()):
                    ids.add(change.event_id)
        fresh = list(Event.objects.filter(pk__in=ids - found.keys()))
        changes = [change for theirs in log.changes_of(fresh).values() for change in theirs]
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
        or (change.path.startswith("fight/") and change.after is None)  # a round or a fight has only been cleared away
        or (change.kind == Event.KIND and change.path in ("audience", "undone"))
    ):
        return False
    if change.event.action == UNDO:
        # An undo and the event that it took back cancel out, if both came later.
        return not _is_counter(change) and (change.event.cites_id or 0) < event_id
    return not (_is_counter(change) and (change.after or 0) > (change.before or 0))


def _is_counter(change: Change) -> bool:
    """Events add to these, so one can be taken out from among the others."""
    return change.path == "clock" if change.kind == Campaign.KIND else change.is_tick


def _take_back(viewer: Viewer, event: Event, along_with: Event | None = None) -> Done:
    original, restores = event, False
    while original.action == UNDO and original.cites:
        original, restores = original.cites, not restores

    def run(turn: Turn) -> None:
        for part in event.story.parts:
            turn.actor(viewer.roster.seats[part.id])
        put_back(turn, event.changes.all(), redo=event.action == UNDO)
        turn.set(event, undone=True)
        turn.play.result.update({"along_with": along_with.seq} if along_with else {})
        turn.cites, turn.readers = event, event.story.readers
        turn.audience = Event.Audience.KEEPERS if event.audience == Event.Audience.SECRET else event.audience
        turn.play.announce("table.redone" if restores else "table.undone", title=original.title)

    viewer.roster.fetch(part.id for part in event.story.parts)
    action = Action(
        UNDO, "Redo" if restores else "Undo", run, on_character=False, who=Who.MEMBER, rolls=False, by_hand=True
    )
    return perform_locked(viewer, action, viewer.roster.seats.get(event.character_id or 0), {})


def put_back(turn: Turn, changes: Iterable[Change], *, redo: bool = False) -> None:
    """`changes` come newest first, if they are of several events."""
    changes = list(changes)
    going = {change.event_id for change in changes}
    for change in changes:
        draft = turn.draft(_record(turn.viewer, change))
        if change.path.startswith("fight/") and value_at(draft.after, change.path.rpartition("/")[0]) is None:
            continue  # its round is over
        now = value_at(draft.after, change.path)
        draft.after = with_value(draft.after, change.path, _restored(change, now, going, redo=redo))
    for draft in turn.drafts.values():
        if isinstance(draft.record, Seat):
            # A Lore learned since, or a P.S. lost since, still limits what comes back.
            sheet = track.within_limits(msgspec.convert(draft.after, Sheet))
            turn.set(draft.record, dot_sanity=msgspec.to_builtins(sheet.dot_sanity))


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


def _restored(change: Change, now: Any, going: set[int], *, redo: bool) -> Any:
    if _is_counter(change):
        count = (now or 0) - (change.after or 0) + (change.before or 0)
        return count if change.kind == Campaign.KIND else max(0, count) or None
    if change.path in LATEST_WINS:
        return _latest_without(change, going, redo=redo)
    return change.before


def _latest_without(change: Change, going: set[int], *, redo: bool) -> Any:
    writes = Change.objects.filter(kind=change.kind, record=change.record, path=change.path).order_by("event")
    writes = writes.filter(event__imported=False).exclude(event__action=UNDO)
    others = writes.filter(event__gt=change.event_id) if redo else writes.exclude(event__in=going)
    if latest := others.filter(event__undone=False).last():
        return latest.after
    return change.before if redo else writes[0].before
