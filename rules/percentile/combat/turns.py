"""Spending a round. Outside a fight nothing is counted, and everything is allowed."""

from typing import Any

from msgspec.structs import replace

from rules.core.fight import Combatant, Fight, Slot, Tally, TallyKey
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sentences import worded
from rules.core.sheet import Sheet, Weapon
from rules.core.world import World
from rules.percentile.combat import order, weapons


def fight_of(actor: Actor) -> Fight | None:
    """The fight, if this character is in it."""
    return actor.play.fight if actor.play.fight.combatant(actor.id) else None


def require_fight(actor: Actor) -> Fight:
    if not (fight := fight_of(actor)):
        raise Refusal("This character is not in a fight.")
    return fight


def stance(actor: Actor) -> Combatant:
    return actor.play.fight.combatant(actor.id) or Combatant()


def tally(actor: Actor) -> Tally:
    return fight.tally(actor.id) if (fight := fight_of(actor)) else Tally()


def note(actor: Actor, **done: Any) -> None:
    """Add to this event's tally."""
    if fight := fight_of(actor):
        actor.play.fight = fight.with_tally(actor.id, actor.world.event, Tally(**done))


def take_stance(actor: Actor, **fields: Any) -> None:
    fight = require_fight(actor)
    actor.play.fight = replace(fight, combatants=fight.combatants | {str(actor.id): replace(stance(actor), **fields)})


def left(actor: Actor) -> list[Slot]:
    return order.left(actor.id, actor.sheet, fight, actor.world) if (fight := fight_of(actor)) else []


class OverLimit(Refusal):
    def __init__(self, limit: str, field: str | None, world: World) -> None:
        super().__init__(worded(f"{limit} Only the keeper can allow it.", world), field)
        self.limit = limit


def overstep(actor: Actor, limit: str, field: str | None = None) -> None:
    """What a round does not allow, the keeper still can."""
    if not actor.play.by_keeper:
        raise OverLimit(limit, field, actor.world)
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
    note(actor, acted=any(slot.kind == "normal" for slot in taken))
    return taken[0] if taken else None


def use(actor: Actor, *slots: Slot) -> None:
    """A turn that is taken early does not move the round on to its phase."""
    phase = min(slots[0].phase, actor.play.phase()) if slots else 0
    note(actor, used={slot.id: True for slot in slots}, phase=phase)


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
    note(actor, moved_up=1)
    moved = next(each for each in left(actor) if each.id == slot.id)
    actor.say("fight.moved_up", phase=moved.phase, dex=moved.dex)


def minor_action(actor: Actor, *, cost: int) -> None:
    fight = require_fight(actor)
    if cost >= (room := order.room(actor.id, actor.sheet, fight, actor.world)):
        raise Refusal(f"Only DEX {max(0, room)} is left this round, and an action needs 1 or more.", "cost")
    note(actor, minor=cost)
    actor.say("fight.minor", cost=cost, dex=room - cost)


def broken_limits(fight: Fight, key: TallyKey, done: Tally, sheet: Sheet, world: World) -> set[str]:
    """Why one event's tally could not be added to a fight. For telling whether a correction leaves it possible."""
    if fight.number != key.fight or str(key.character) not in fight.combatants or 0 < fight.round < key.round:
        return {"no such round"}
    before, acts = replace(fight, round=key.round).tally(key.character), done.acted or done.attacked
    limits = {
        "down": (acts or done.dodged or done.parries) and not order.can_act(sheet, world),
        "turn spent": acts and not done.used.keys().isdisjoint(before.used),
        "no Double Strike": acts and {id for id in done.used if id.startswith("s")} - {it.id for it in before.strikes},
        "dodge and attack": (done.attacked and before.dodged) or (done.dodged and before.attacked),
        "second bullet": done.dodged_a_bullet and before.dodged_a_bullet,
        "parry spent": done.parries and before.parries >= before.blocks,
    }
    return {f"{key.character}: {limit}" for limit, broken in limits.items() if broken}
