"""What a combatant can spend a round's DEX on: actions, moving up a phase, and minor actions."""

from rules.core import turns
from rules.core.fight import Slot
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Weapon
from rules.percentile.combat import order
from rules.percentile.sanity import states
from rules.percentile.sanity.mind import State


def slots_for(actor: Actor, gun: Weapon | None = None) -> list[Slot]:
    """The slots that an action would use. The ready gun takes one a shot; anything else takes all the normal ones."""
    fight, spent = turns.require_fight(actor), turns.tally(actor)
    pending = [slot for slot in turns.left(actor) if slot.kind != "strike"]
    if gun and gun.name == fight.ready(actor.id) and order.normal_shots(actor.id, actor.sheet, fight, actor.world):
        return pending[:1]
    normal = [slot for slot in pending if slot.kind == "normal"]
    if normal and not spent.acted and not (gun and order.recovering(actor.id, gun, fight)):
        return normal
    return [slot for slot in pending if slot.kind == "further"][:1]


def sweep_left(actor: Actor) -> list[Slot]:
    """One for each target that a burst has yet to reach (C21)."""
    return [slot for slot in turns.left(actor) if slot.kind == "strike" and slot.strikes == 1]


def spend(actor: Actor, weapon: Weapon | None = None) -> Slot | None:
    turns.require_awake(actor)
    if not turns.fight_of(actor):
        return None
    taken = slots_for(actor, weapon if weapon and weapon.is_firearm else None)
    if not taken and sweep_left(actor):
        turns.refuse_unless_keeper(actor, "The sweep goes on with a burst at another target, and this is not one.")
    elif not taken:
        turns.refuse_unless_keeper(actor, "There is no action left for that this round.")
    turns.use(actor, *taken)
    turns.note(actor, acted=any(slot.kind == "normal" for slot in taken))
    return taken[0] if taken else None


def move_up(actor: Actor) -> None:
    fight = turns.require_fight(actor)
    turns.require_awake(actor)
    if not (slot := order.movable(actor.id, actor.sheet, fight, actor.world)):
        raise Refusal(f"Moving up takes an action that is still to come, and DEX {order.STEP + 1} or more left.")
    turns.note(actor, moved_up=1)
    moved = next(each for each in turns.left(actor) if each.id == slot.id)
    actor.say("fight.moved_up", phase=moved.phase, dex=moved.dex)


def minor_action(actor: Actor, *, cost: int) -> None:
    fight = turns.require_fight(actor)
    if cost >= (room := order.room(actor.id, actor.sheet, fight, actor.world)):
        raise Refusal(f"Only DEX {max(0, room)} is left this round, and an action needs 1 or more.", "cost")
    turns.note(actor, minor=cost)
    actor.say("fight.minor", cost=cost, dex=room - cost)


def set_surprise(actor: Actor, surprised: bool) -> None:
    """A player whose character is in Survival may clear surprise (T13). Any other change needs the keeper."""
    fight = turns.require_fight(actor)
    if not actor.play.by_keeper and (surprised or states.state(actor.sheet, actor.world) != State.SURVIVAL):
        raise Refusal("Only the keeper, or a mind in Survival, can change that.", "surprised")
    turns.take_stance(actor, surprised_in=fight.round if surprised else 0)
    actor.say("fight.surprised" if surprised else "fight.not_surprised")
