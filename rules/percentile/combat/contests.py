"""The resistance table between two characters, where a figure may be one that the other must not learn."""

from rules.core.play import Actor, Hearer
from rules.percentile.results import Check
from rules.percentile.skills.chance import Outcome
from rules.percentile.skills.checks import DECISIVE, resistance_chance


def overcomes(roller: Actor, active: int, passive: int, purpose: str, hearer: Hearer = "player") -> bool:
    gap, chance = active - passive, resistance_chance(active, passive)
    roller.say("resistance.chance", hearer, active=active, passive=passive, chance=chance)
    if abs(gap) >= DECISIVE:
        roller.say("resistance.decided", hearer)
        return gap > 0
    roll = roller.throw(100, purpose, cuts=[chance])
    roller.say("resistance.won" if roll <= chance else "resistance.lost", hearer, roll=roll, chance=chance)
    return roll <= chance


def contest(actor: Actor, other: Actor, active: int, passive: int, label: str) -> bool:
    """A resistance roll. Against a hidden sheet always throw a die, or its absence would reveal the gap."""
    if not other.open and abs(active - passive) >= DECISIVE:
        actor.throw(100, label, cuts=())
    won = Outcome(actor.ruled("outcome", Outcome.of(overcomes(actor, active, passive, label, "keeper")))).succeeded
    if actor.play.rolls:
        actor.report(Check(roll=actor.play.rolls[-1].value))
    actor.report(Check(label=label, outcome=Outcome.of(won), degrees=int(won)))
    return won
