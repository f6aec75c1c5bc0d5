"""Spending a round. Outside a fight nothing is counted, and everything is allowed."""

from typing import Any

from msgspec.structs import replace

from rules.combat import order, weapons
from rules.combat.fight import Combatant, Fight, Slot, Tally
from rules.play import Actor
from rules.refusal import Refusal
from rules.sheet import Weapon


def fight_of(actor: Actor) -> Fight | None:
    """The fight, if this character is in it and this play belongs to its present round."""
    play = actor.play
    return play.fight if play.fight.combatant(actor.id) and not play.belated else None


def require_fight(actor: Actor) -> Fight:
    if not actor.play.fight.combatant(actor.id):
        raise Refusal("This character is not in a fight.")
    return actor.play.fight


def stance(actor: Actor) -> Combatant:
    return actor.play.fight.combatant(actor.id) or Combatant()


def tally(actor: Actor) -> Tally:
    return fight.tally(actor.id) if (fight := fight_of(actor)) else Tally()


def note(actor: Actor, **fields: Any) -> None:
    if fight := fight_of(actor):
        noted = replace(fight.tally(actor.id), **fields)
        actor.play.fight = replace(fight, tallies=fight.tallies | {fight.key(actor.id): noted})


def hold(actor: Actor, weapon: str) -> None:
    if (fight := fight_of(actor)) and stance(actor).holding != weapon:
        take_stance(actor, holding=weapon, drawn_in=fight.round)


def take_stance(actor: Actor, **fields: Any) -> None:
    fight = require_fight(actor)
    actor.play.fight = replace(fight, combatants=fight.combatants | {str(actor.id): replace(stance(actor), **fields)})


def left(actor: Actor) -> list[Slot]:
    return order.left(actor.id, actor.sheet, fight, actor.world) if (fight := fight_of(actor)) else []


def overstep(actor: Actor, limit: str, field: str | None = None) -> None:
    """What a round does not allow, the keeper still can."""
    if not actor.play.by_keeper:
        raise Refusal(f"{limit} Only the keeper can allow it.", field)
    actor.say("fight.overstep", limit=limit)


def require_awake(actor: Actor) -> None:
    if not order.can_act(actor.sheet, actor.world):
        raise Refusal("This character is down, and cannot act.")


def slots_for(actor: Actor, gun: Weapon | None = None) -> list[Slot]:
    """What an action would use up. Normal shots are for the ready gun alone: to do anything else gives them all up."""
    fight, spent = require_fight(actor), tally(actor)
    pending = [slot for slot in left(actor) if slot.kind != "strike"]
    if gun and gun.name == fight.ready(actor.id) and order.normal_shots(actor.id, actor.sheet, fight):
        return pending[:1]
    normal = [slot for slot in pending if slot.kind == "normal"]
    if normal and not spent.acted and not (gun and order.recovering(actor.id, gun, fight)):
        return normal
    return [slot for slot in pending if slot.kind == "further"][:1]


def spend(actor: Actor, weapon: Weapon | None = None) -> Slot | None:
    require_awake(actor)
    if not fight_of(actor):
        return None
    taken = slots_for(actor, weapon if weapon and weapons.is_firearm(weapon) else None)
    if not taken:
        overstep(actor, "There is no action left for that this round.")
    use(actor, *taken)
    note(actor, acted=True)
    return taken[0] if taken else None


def use(actor: Actor, *slots: Slot) -> None:
    note(actor, used=tally(actor).used | {slot.id: True for slot in slots})


def end_turn(actor: Actor, *, whole_round: bool = False) -> None:
    """For whatever needs no roll here: running, shouting, waiting."""
    require_fight(actor)
    if not (pending := left(actor)):
        raise Refusal("This character has no turn left this round.")
    use(actor, *(pending if whole_round else pending[:1]))
    actor.say("fight.done_for_the_round" if whole_round else "fight.turn_ends")


def move_up(actor: Actor) -> None:
    fight = require_fight(actor)
    require_awake(actor)
    if not (slot := order.movable(actor.id, actor.sheet, fight, actor.world)):
        raise Refusal(f"Moving up takes an action that is still to come, and DEX {order.STEP + 1} or more left.")
    note(actor, moved_up=tally(actor).moved_up + 1)
    moved = next(each for each in left(actor) if each.id == slot.id)
    actor.say("fight.moved_up", phase=moved.phase, dex=moved.dex)


def minor_action(actor: Actor, *, cost: int) -> None:
    fight = require_fight(actor)
    if cost >= (room := order.room(actor.id, actor.sheet, fight, actor.world)):
        raise Refusal(f"Only DEX {max(0, room)} is left this round, and an action needs 1 or more.", "cost")
    note(actor, minor=tally(actor).minor + cost)
    actor.say("fight.minor", cost=cost, dex=room - cost)
