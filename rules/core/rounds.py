"""Joining a fight, leaving it, and the order of each round, in any game."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core import turns
from rules.core.fight import Combatant, Fight, Guard, Slot, TallyKey
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World

MOST_COMBATANTS = 60
ROUNDS_KEPT = 10  # longer than the slowest gun takes


def join(actor: Actor, *, guard: Guard = "none", surprised: bool = False, guns_drawn: bool = False) -> None:
    fight, key = actor.play.fight, str(actor.id)
    if not fight.round:
        raise Refusal("There is no fight to join.")
    guns = [weapon.name for weapon in actor.sheet.weapons.values() if weapon.is_firearm and not weapon.dropped]
    gun = guns[0] if guns and guns_drawn else ""
    combatant = Combatant(guard, surprised_in=fight.round if surprised else 0, holding=gun)
    actor.play.fight = replace(fight, combatants=fight.combatants | {key: combatant})
    actor.world.ruleset.joins_fight(actor)


def leave(actor: Actor) -> None:
    fight = turns.require_fight(actor)
    others = {key: each for key, each in fight.combatants.items() if key != str(actor.id)}
    actor.play.fight = replace(fight, combatants=others)
    actor.say("fight.leaves")


def next_round(fight: Fight) -> Fight:
    """Drop old tallies, except those that say what is in hand now. Pending hits and slow guns need recent ones."""
    hands = {key.character: key for key, tally in fight.entries if tally.holding is not None}
    old = {key for key, _ in fight.entries if key.round <= fight.round - ROUNDS_KEPT} - set(hands.values())
    tallies = {key: tally for key, tally in fight.tallies.items() if TallyKey.parse(key) not in old}
    return replace(fight, round=fight.round + 1, tallies=tallies)


def round_of(sheets: Mapping[int, Sheet], fight: Fight, world: World) -> list[tuple[int, Slot]]:
    """Every slot of those who can act, in order. A tie goes to whoever is given first."""
    everyone = [
        (character, slot)
        for character, sheet in sheets.items()
        if world.ruleset.can_act(sheet, world)
        for slot in world.ruleset.slots(character, sheet, fight, world)
    ]
    return sorted(everyone, key=lambda turn: (turn[1].phase, -turn[1].dex))
