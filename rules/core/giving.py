"""A character's part in handing things over (docs/things.md)."""

from typing import Any

from rules.core import things, turns
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Weapon
from rules.core.things import Parcel, Stash


def _part_with(giver: Actor, **what: Any) -> Parcel:
    before = giver.sheet
    giver.sheet, parcel = things.take_out(before, **what)
    if isinstance(weapon := parcel.thing, Weapon) and (fight := turns.fight_of(giver)):
        if any(each.dropped for each in before.weapons.values() if each.name == weapon.name):
            turns.refuse_unless_keeper(giver, f"{weapon.name} has been dropped, and must be picked up first.", "item")
        if fight.holding(giver.id) == weapon.name:
            turns.note(giver, holding="")
    return parcel


def _receive(receiver: Actor, parcel: Parcel) -> None:
    receiver.sheet = things.put_in(receiver.sheet, parcel)
    if isinstance(parcel.thing, Weapon):
        receiver.sheet = receiver.world.ruleset.armed(receiver.sheet, receiver.world)


def give(giver: Actor, receiver: Actor, **what: Any) -> None:
    if receiver is giver:
        raise Refusal("They have it already. Choose someone else.", "to")
    _receive(receiver, parcel := _part_with(giver, **what))
    giver.play.announce("things.given", giver=giver.known_as, what=str(parcel), receiver=receiver.known_as)


def put_away(giver: Actor, stash: Stash, **what: Any) -> Stash:
    parcel = _part_with(giver, **what)
    giver.play.announce("things.stashed", giver=giver.known_as, what=str(parcel))
    return things.put_in(stash, parcel)


def take(taker: Actor, stash: Stash, **what: Any) -> Stash:
    stash, parcel = things.take_out(stash, **what)
    _receive(taker, parcel)
    taker.play.announce("things.taken", taker=taker.known_as, what=str(parcel))
    return stash
