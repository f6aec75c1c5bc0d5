"""Automatic fire: what a burst adds to the chance, and how it is swept over several targets (C20, C21)."""

from rules.core import turns
from rules.core.fight import Slot, TallyKey
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Weapon
from rules.percentile.combat import spending
from rules.percentile.skills.chance import Chance

BONUS_A_SHOT = 5
LONGEST = 100


def require_possible(weapon: Weapon, shots: int, aim: str, manoeuvre: str) -> None:
    if not weapon.automatic:
        raise Refusal(f"{weapon.name} does not fire bursts.", "burst")
    if weapon.holds and shots > weapon.loaded:
        raise Refusal(f"{weapon.name} has only {weapon.loaded} left.", "burst")
    if aim != "torso" or manoeuvre != "strike":
        raise Refusal("A burst cannot be aimed, and only does harm.", "burst")


def with_bonus(chance: Chance, shots: int) -> Chance:
    """Each shot adds 5, and the chance can at most double. That comes before a hurt arm or any other penalty (C20)."""
    return chance.plus(f"for a burst of {shots}", min(BONUS_A_SHOT * shots, chance.unhindered))


def _attacked_this_round(attacker: Actor, target: Actor) -> bool:
    fight = attacker.play.fight
    keys = (TallyKey.parse(key) for key, tally in fight.tallies.items() if tally.target == target.id)
    return any((key.fight, key.round, key.character) == (fight.number, fight.round, attacker.id) for key in keys)


def spend(attacker: Actor, target: Actor, shots: int, targets: int) -> None:
    """A burst takes a whole action. Each further target of its sweep gets a slot, at the same DEX."""
    sweep = spending.sweep_left(attacker)
    if sweep and not _attacked_this_round(attacker, target):
        turns.require_awake(attacker)
        turns.use(attacker, sweep[0])
    elif first := spending.spend(attacker):
        more = [Slot(f"s{first.id}.{n}", "strike", first.phase, first.dex, shots=shots) for n in range(1, targets)]
        turns.note(attacker, strikes=tuple(more))
