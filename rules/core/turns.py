"""Taking turns, in any game. Outside a fight nothing is counted, and everything is allowed."""

from typing import Any

from msgspec.structs import replace

from rules.core.fight import Combatant, Fight, Slot, Tally, TallyKey
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sentences import worded
from rules.core.sheet import Sheet
from rules.core.world import World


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


def slots_left(character: int, sheet: Sheet, fight: Fight, world: World) -> list[Slot]:
    used = fight.tally(character).used
    pending = [slot for slot in world.ruleset.slots(character, sheet, fight, world) if slot.id not in used]
    return sorted(pending, key=lambda slot: (slot.phase, -slot.dex))


def left(actor: Actor) -> list[Slot]:
    return slots_left(actor.id, actor.sheet, fight, actor.world) if (fight := fight_of(actor)) else []


class OverLimit(Refusal):
    def __init__(self, limit: str, field: str | None, world: World) -> None:
        super().__init__(worded(f"{limit} Only the keeper can allow it.", world), field)
        self.limit = limit


def refuse_unless_keeper(actor: Actor, limit: str, field: str | None = None) -> None:
    """Refuse a player who goes past a limit of the round. A keeper may, and the log says so."""
    if not actor.play.by_keeper:
        raise OverLimit(limit, field, actor.world)
    actor.say("fight.overstep", limit=limit)


def require_awake(actor: Actor) -> None:
    if not actor.world.ruleset.can_act(actor.sheet, actor.world):
        raise Refusal("This character is down, and cannot act.")


def use(actor: Actor, *slots: Slot) -> None:
    """Mark slots as used. One that is used early does not advance the round to its phase."""
    phase = min(slots[0].phase, actor.play.phase()) if slots else 0
    note(actor, used={slot.id: True for slot in slots}, phase=phase)


def end_turn(actor: Actor, *, whole_round: bool = False) -> None:
    """For whatever needs no roll here: running, shouting, waiting."""
    require_fight(actor)
    if not (pending := left(actor)):
        raise Refusal("This character has no turn left this round.")
    use(actor, *(pending if whole_round else pending[:1]))
    actor.say("fight.done_for_the_round" if whole_round else "fight.turn_ends")


def broken_limits(fight: Fight, key: TallyKey, done: Tally, sheet: Sheet, world: World) -> set[str]:
    """The limits that adding `done` to the fight would break. Shows whether a correction makes it impossible."""
    if fight.number != key.fight or str(key.character) not in fight.combatants or 0 < fight.round < key.round:
        return {"no such round"}
    before, acts = replace(fight, round=key.round).tally(key.character), done.acted or done.attacked
    limits: dict[str, object] = {
        "down": (acts or done.dodged or done.parries) and not world.ruleset.can_act(sheet, world),
        "turn spent": acts and not done.used.keys().isdisjoint(before.used),
        **world.ruleset.broken_limits(before, done),
    }
    return {f"{key.character}: {limit}" for limit, broken in limits.items() if broken}
