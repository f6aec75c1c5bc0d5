"""The fight as one viewer may know it. A hidden combatant is left out whole, so its turns leave no gap."""

from dataclasses import dataclass

from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from rules.core import rounds, turns
from rules.core.fight import Fight, Slot, Tally
from sheets.fields import Json


@dataclass(frozen=True)
class Place:
    seat: Seat
    slot: Slot
    key: str  # identifies this turn in this round, so that a late tap cannot end the next turn
    done: bool


def combatants(viewer: Viewer) -> list[Seat]:
    """Player characters come first, and so win ties (C11)."""
    ids = list(filter(viewer.campaign.fight.combatant, map(int, viewer.campaign.fight.combatants)))
    viewer.roster.fetch(ids)
    seats = (viewer.roster.seats[seat_id] for seat_id in ids)
    return sorted(filter(viewer.sees, seats), key=lambda seat: (seat.kind != Seat.Kind.PC, seat.pk))


def opponents(viewer: Viewer, seat: Seat) -> list[Seat]:
    """Whom a combatant might attack: the other side first, and those who are down last."""
    world = viewer.campaign.world
    others = [each for each in combatants(viewer) if each is not seat and each.status != Seat.Status.DEAD]
    return sorted(others, key=lambda each: (not world.ruleset.can_act(each.sheet, world), each.kind == seat.kind))


def places(viewer: Viewer) -> list[Place]:
    fight, seats = viewer.campaign.fight, viewer.roster.seats
    living = {seat.pk: seat.sheet for seat in combatants(viewer) if seat.status != Seat.Status.DEAD}
    used = {seat_id: fight.tally(seat_id).used for seat_id in living}
    return [
        Place(seats[seat_id], slot, f"{fight.round}.{seat_id}.{slot.id}", slot.id in used[seat_id])
        for seat_id, slot in rounds.round_of(living, fight, viewer.campaign.world)
    ]


def current(round_: list[Place], of: int | None = None) -> Place | None:
    """The next turn, or the next of one character's."""
    return next((place for place in round_ if not place.done and of in (None, place.seat.pk)), None)


def phase(viewer: Viewer) -> int:
    """The phase that the round has reached, counting hidden combatants."""
    now = current(places(viewer.as_keeper()))
    return now.slot.phase if now else max(viewer.campaign.world.ruleset.phases)


def too_late_for(phase: int, round_: list[Place]) -> bool:
    """Whether the round has gone past a phase."""
    now = current(round_)
    return any(place.done and place.slot.phase > phase for place in round_) and (not now or now.slot.phase > phase)


def fight_json(viewer: Viewer) -> Json:
    fight = viewer.campaign.fight
    round_ = places(viewer) if fight.round else []
    now = current(round_)
    return {
        "round": fight.round,
        "quick_thinking": fight.quick_thinking,
        "now": now and _place(viewer, now),
        "turns": [_place(viewer, place) for place in round_],
        "combatants": [_combatant(viewer, seat, fight, round_) for seat in combatants(viewer)],
    }


def _place(viewer: Viewer, place: Place) -> Json:
    known = viewer.sight(place.seat) >= Sight.SHEET
    return {
        "turn": place.key if viewer.controls(place.seat) else None,
        "character": place.seat.pk,
        "name": str(place.seat),
        "phase": place.slot.phase,
        "dex": place.slot.dex if known else None,
        "done": place.done,
    }


def _combatant(viewer: Viewer, seat: Seat, fight: Fight, round_: list[Place]) -> Json:
    standing = any(place.seat is seat for place in round_)
    seen: Json = {"character": seat.pk, "name": str(seat), "kind": seat.kind, "down": not standing}
    if not viewer.controls(seat):
        return seen
    world = viewer.campaign.world
    who, stance = (seat.pk, seat.sheet, fight, world), fight.combatants[str(seat.pk)]
    return seen | {
        "dex": world.ruleset.initiative(*who),
        "halved": world.ruleset.halvings(*who),
        "guard": stance.guard,
        "blocks": stance.blocks,
        "surge": stance.surge,
        "holding": fight.holding(seat.pk),
        "turn": following.key if (following := current(round_, of=seat.pk)) else None,
        "out_of_time": world.ruleset.out_of_time(seat.sheet, world),
        "left": _times(turns.slots_left(*who)) if standing else [],
        "if_moved_up": _if_moved_up(viewer, seat, fight, round_) if standing else None,
    }


def _if_moved_up(viewer: Viewer, seat: Seat, fight: Fight, round_: list[Place]) -> list[Json] | None:
    world = viewer.campaign.world
    if not (slot := world.ruleset.movable(seat.pk, seat.sheet, fight, world)) or too_late_for(slot.phase - 1, round_):
        return None
    moved = fight.with_tally(seat.pk, viewer.campaign.seq + 1, Tally(moved_up=1))
    return _times(turns.slots_left(seat.pk, seat.sheet, moved, world))


def _times(slots: list[Slot]) -> list[Json]:
    return [{"phase": slot.phase, "dex": slot.dex, "kind": slot.kind} for slot in slots]
