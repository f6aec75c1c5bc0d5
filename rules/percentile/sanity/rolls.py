"""The D100 of a SAN check, and what its ones digit does."""

from typing import NamedTuple

from rules.core import effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.percentile.results import Discipline, Mind
from rules.percentile.sanity import states, traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills.chance import of_skill


class SanRoll(NamedTuple):
    roll: int
    passed: bool


def require_san(actor: Actor) -> None:
    if not actor.sheet.sanity.has_san:
        raise Refusal("This character has no SAN.")


def roll_san(actor: Actor, purpose: str = "the SAN check") -> SanRoll:
    require_san(actor)
    current = traits.san(actor.sheet, actor.world)
    roll = actor.throw(100, purpose, cuts=[current])
    actor.say("san.passed" if roll <= current else "san.failed", roll=roll, san=current)
    if calm := effects.find(actor.sheet, "no_mind", actor.world):
        skill = of_skill(actor.sheet, calm.about, actor.world)
        kept = skill.outcome(roll, actor.world).succeeded
        actor.report(Discipline(kept))
        actor.say(
            "extra.disciplined" if kept else "extra.undisciplined", roll=roll, label=skill.label, chance=skill.value
        )
    return SanRoll(roll, actor.ruled("passed", roll <= current))


def read_digit(actor: Actor, check: SanRoll) -> State:
    mind, world = actor.sheet.sanity, actor.world
    state = traits.state_after(check.roll, passed=check.passed, mind=mind, world=world)
    digit = traits.digit_of(check.roll, passed=check.passed, world=world)
    actor.say(
        f"digit.{state}", digit="0, read as ten" if digit == 10 else digit, order=mind.order, disorder=mind.disorder
    )
    return state


def take_state(actor: Actor, check: SanRoll) -> None:
    """Enter the state that a check picks, unless a running disorder fixes the state (T8)."""
    if not actor.world.options.traits or actor.play.dice.for_odds:  # no state changes what is lost
        return
    bout = traits.running_bout(actor.sheet.sanity, actor.world)
    if bout and bout.trait:
        actor.say("digit.held", state=bout.trait.title())
    else:
        actor.change_mind(passing=traits.for_a_while(read_digit(actor, check), actor.world))
    if effects.find(actor.sheet, "no_mind", actor.world):
        actor.say("extra.counts_as_survival")


def report_mind(actor: Actor) -> None:
    if actor.play.dice.for_odds:
        return
    sheet, world = actor.sheet, actor.world
    state = states.state(sheet, world)
    form = getattr(sheet.sanity.forms, state) if state else None
    actor.report(Mind(state, traits.condition(sheet, world), form or None))
