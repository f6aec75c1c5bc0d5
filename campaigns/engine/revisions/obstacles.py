"""The later events that are in the way of an undo or a correction.

Some only changed the same values, and the keeper may keep them. Others would be impossible without it.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial

import msgspec

from campaigns import actions
from campaigns.engine.action_parts import Moment
from campaigns.engine.changes import Key
from campaigns.engine.revisions import crossings, exchanges, lookups
from campaigns.engine.revisions.amendments import Amendment, reversal
from campaigns.engine.revisions.past import RULEBOOK_EDIT, History, Past, Write
from campaigns.journal import due
from campaigns.models import Campaign, Document, Event, Request, Seat
from campaigns.models.log import UNDO
from rules.core import turns
from rules.core.documents import Shift, overlap, value_at
from rules.core.fight import Fight, Tally, TallyKey
from rules.core.sheet import WHOLE, Sheet

MOST_TOGETHER = 100
SEQUENCES = ("session", "fight/round")  # each number follows from the one before
TALLIES = "fight/tallies/"

Paths = Iterable[tuple[Key, Shift]]


def in_the_way(event: Event, amendment: Amendment, wrote: Paths, *, keep_later: bool, whose: int | None) -> list[Event]:
    """The blocking events and, recursively, their blockers, oldest first. Stops once there are too many to undo.

    `wrote` is what the event changed. With `whose`, only that character's part of it is being revised.
    """

    citing = () if amendment.target.undone else _citing(amendment.target, whose)
    whole = crossings.Whole(amendment, {each.place for each in citing})

    def direct(event: Event, amendment: Amendment, wrote: Paths, whose: int | None = None) -> set[int]:
        found = _referring_events(event, amendment, whose) | _cannot_stand(amendment, whole)
        found |= _changed_its_ground(amendment)
        return found if keep_later else found | _overwriting(event, amendment, wrote)

    found: dict[int, Event] = {}
    most = 2 * MOST_TOGETHER + 1  # doubled, since answers to requests do not count as blockers
    ids = direct(event, amendment, wrote, whose)
    going = [amendment]

    def not_yet_followed() -> list[int]:
        known = found.keys() | {event.pk}
        if keep_later and found and ids <= known:
            ids.update(amendment.past.later.in_force_at(set(crossings.tipped_together(going)), after=amendment.place))
        return sorted(ids - known)

    while fresh := not_yet_followed():
        room = most - len(found)
        found |= Event.objects.select_related("answers").in_bulk(fresh[:room])
        if len(fresh) >= room or sum(not each.answers_id for each in found.values()) > MOST_TOGETHER:
            break
        for each in map(found.__getitem__, fresh):
            theirs = reversal(amendment.past, each)
            going.append(theirs)
            ids |= direct(each, theirs, written_by(theirs))
            if len(ids) > most:
                break
    return sorted(found.values(), key=lambda each: each.seq)


def written_by(undoing: Amendment) -> Paths:
    return [(key, shift.reversed()) for key, shifts in undoing.applied.items() for shift in shifts]


def _overwriting(event: Event, amendment: Amendment, wrote: Paths) -> set[int]:
    """The later events that have changed the same values."""
    past, redo = amendment.past, amendment.target.undone
    latest_wins = ("scene", *due.NOTICE, *past.rules.latest_wins)

    def builds_on(history: History, write: Write) -> bool:
        if write.seq <= event.seq or write.undone or history.only_followed(write):
            return False
        if any(overlap(path, write.path) for path in latest_wins):
            return False
        if write.path.startswith("fight/") and write.after is None:
            return False  # the write only cleared the data of a finished round or fight
        if write.path == "clock" or past.rules.accumulates(write.path):
            # Events add to these, so only a later one that took something off builds on this one.
            return write.action != UNDO and (write.after or 0) < (write.before or 0)
        if write.action == UNDO:  # a later undo blocks only a redo, and only if the value has changed since
            moved = history.as_stored(event.seq + 1), history.today
            return redo and value_at(moved[0], write.path) != value_at(moved[1], write.path)
        return redo or write.place >= event.place

    return {
        write.event
        for key, shift in wrote
        if key[0] != Event.KIND
        for write in past[key].writes
        if (write.action != RULEBOOK_EDIT if _is_creation(key, shift) else overlap(shift.path, write.path))
        and builds_on(past[key], write)
    }


def _is_creation(key: Key, shift: Shift) -> bool:
    return shift.path == "deleted" and not shift.after and key[0] != Campaign.KIND


def _referring_events(event: Event, amendment: Amendment, whose: int | None) -> set[int]:
    """Events that answer, correct or cite this one. For a redo: those that undid or replaced an event it refers to."""
    past, target = amendment.past, amendment.target
    found = {
        write.event
        for key, shifts in (amendment.applied | amendment.then).items()
        if key[0] in (Request.KIND, Event.KIND)
        for shift in shifts
        if shift.path != "audience" and value_at(past[key].today, shift.path) != shift.before
        for write in [each for each in past[key].writes if overlap(shift.path, each.path)][-1:]
        if not write.undone and write.seq > event.seq
    }
    if revealed := [id for (kind, id), shifts in amendment.then.items() if kind == Event.KIND and _hides(shifts)]:
        places = [each.place for each in Event.objects.filter(pk__in=revealed)]
        corrections = event.campaign.events.filter(revises__in=places, seq__gt=event.seq, undone=False)
        found |= set(corrections.exclude(action=UNDO).values_list("pk", flat=True))  # they are public due to the reveal
    if target.undone:
        return found | _undos_of_what_it_cites(past, target)
    marks = f"marks/{whose}" if whose else "marks"
    found |= {
        write.event
        for write in past[Event.KIND, target.pk].writes
        if overlap(marks, write.path) and not write.undone and write.action != UNDO
    }
    return found | {each.pk for each in _citing(target, whose)}


def _citing(target: Event, whose: int | None) -> list[Event]:
    return [each for each in lookups.citing(target.pk) if not whose or each.character_id == whose]


def _hides(shifts: list[Shift]) -> bool:
    return any(shift.path == "audience" and shift.before == Event.Audience.PUBLIC for shift in shifts)


def _undos_of_what_it_cites(past: Past, target: Event) -> set[int]:
    found = set()
    for ground in Event.objects.filter(pk__in=[target.cites_id or 0, target.details.corrects or 0]):
        writes = past.since(ground.place)[Event.KIND, ground.pk].writes
        if ground.undone:
            found.add([write for write in writes if write.path == "undone"][-1].event)
        elif ground.replaced(target.character_id):
            found |= {write.event for write in writes if write.path.startswith("marks") and not write.undone}
    return found


def _cannot_stand(amendment: Amendment, whole: crossings.Whole) -> set[int]:
    past, place = amendment.past, amendment.place
    if place == past.viewer.campaign.seq or (amendment.reverses and amendment.reverses.revises and amendment.is_exact):
        return set()
    places = set(exchanges.places_in_the_way(amendment))
    for key, shifts in amendment.then.items():
        for shift in shifts:
            if shift.before != shift.after:
                places.update(_changes_to_what_goes(key, past[key], shift, place))
        if key[0] == Seat.KIND:
            places.update(crossings.later_places(amendment, key, whole))
    impossible = {event.pk for event in _acts_since(amendment) if _becomes_impossible(amendment, event)}
    return past.later.in_force_at(places, after=place) | impossible


def _changed_its_ground(amendment: Amendment) -> set[int]:
    """For a result that comes back: the revisions of earlier events after which it would not have gone as it did."""
    past, away = amendment.past, amendment.reverses
    if not (away and away.revises):
        return set()
    seqs = set()
    for key in amendment.then:
        if since := past[key].revised_before(amendment.place, after=away.seq):
            for path in *exchanges.lacking(amendment, key), *crossings.own_paths(amendment, key, known=away.seq - 1):
                seqs |= {each.seq for each in since if any(overlap(path, shift.path) for shift in each.then)}
    return set(past.viewer.campaign.events.filter(seq__in=seqs, undone=False).values_list("pk", flat=True))


def _changes_to_what_goes(key: Key, history: History, shift: Shift, place: int) -> list[int]:
    """The places of later changes to a record or a row that the amendment takes away, or makes a second time."""
    if _is_creation(key, shift.reversed()):
        written = {write.place for write in history.writes if write.place > place and write.action != RULEBOOK_EDIT}
        return [each for each in written if history.before(each) != history.after(each)]
    if shift.path in SEQUENCES or (shift.before is None and shift.path.startswith(history.rules.made_once)):
        return list(history.touches(shift.path, place))
    lasting = shift.path in WHOLE or shift.path.startswith(("effects", "secret_effects", TALLIES))
    if isinstance(shift.before, dict) and shift.after is None and not (lasting or history.rules.count_in(shift.path)):
        return [each for each in history.touches(shift.path, place) if value_at(history.after(each), shift.path)]
    return []


def _acts_since(amendment: Amendment) -> list[Event]:
    """The later results in force that rest on something which the amendment may change."""
    past, place = amendment.past, amendment.place
    seats = frozenset(id for (kind, id), shifts in amendment.then.items() if kind == Seat.KIND and shifts)
    fight = amendment.then.get((Campaign.KIND, past.viewer.campaign.pk), [])
    events = [each for each in past.later.premised(seats) if each.seq > place]
    if any(shift.path.startswith("fight/") for shift in fight):
        # Only this fight can be affected, and it ends where its number next changes.
        later = [write for write in past.campaign.writes if write.seq > place]
        end = next(past.campaign.touches("fight/number", place), past.viewer.campaign.seq)
        turns_taken = {it.event for it in later if it.path.startswith(TALLIES) and it.place <= end}
        events += Event.objects.filter(pk__in=turns_taken - {each.pk for each in events}).exclude(action=UNDO)
    return [each for each in events if each.place > place and not (each.undone or each.replaced(each.character_id))]


def _becomes_impossible(amendment: Amendment, event: Event) -> bool:
    past = amendment.past
    then = partial(_broken_conditions, past, event)
    return bool(then(amendment.would_be) - then(lambda key, place: past[key].before(place)))


def cannot_come_back(redo: Amendment) -> bool:
    """Whether what it rested on has been taken away since it was played, with no revision to undo that would help."""
    past, event = redo.past, redo.target
    if _changed_its_ground(redo):
        return False
    if any(any(exchanges.lacking(redo, key)) for key in redo.then):
        return True
    for part in event.details.parts:
        if path := past.rules.ran_out(part.results):
            history = past[Seat.KIND, part.id]
            if value_at(history.before(event.place), path) > value_at(history.as_stored(event.place), path):
                return True
    then = partial(_broken_conditions, past, event)
    return bool(then(lambda key, place: past[key].before(place)) - then(lambda key, place: past[key].as_stored(place)))


def _broken_conditions(past: Past, event: Event, before: Callable[[Key, int], Document]) -> set[str]:
    """What should have kept an event from happening. A keeper may have allowed some, so callers compare two sets."""
    campaign = past.viewer.campaign
    moment = Moment(
        event,
        msgspec.structs.replace(campaign.world, now=event.clock, scene=event.scene),
        cache(lambda id: msgspec.convert(before((Seat.KIND, id), event.place), Sheet)),
    )
    found = set()
    if (action := actions.ROUTED.get((True, event.action))) and event.character_id:
        if action.needs.effort == "action" and not moment.world.ruleset.can_act(moment.subject, moment.world):
            found.add("down")
        if action.needs.premise and not action.needs.premise(moment):
            found.add("premise")
    tallies = [
        shift for shift in past.campaign.by_seq.get(event.seq, []) if shift.path.startswith(TALLIES) and shift.after
    ]
    if tallies or event.revises:
        fight = msgspec.convert(before((Campaign.KIND, campaign.pk), event.place)["fight"], Fight)
        played = past.campaign.before(event.place + 1, known=event.seq)["fight"]["tallies"]
        for text, tally in played.items():
            if (key := TallyKey.parse(text)).event == event.place:
                sheet = moment.sheet(key.character)
                found |= turns.broken_limits(fight, key, msgspec.convert(tally, Tally), sheet, moment.world)
    return found
