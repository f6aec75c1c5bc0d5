"""Learning from experience, and a braincased mind's rehabilitation."""

from collections.abc import Collection
from fractions import Fraction

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.odds import Odds
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.results import Improvement
from rules.percentile.sanity import losses
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import BRAINCASE, MYTHOS

MASTERY = 90
REHABILITATED = 50


def ticked(sheet: Sheet) -> dict[str, str]:
    """Names by id, in the order that they are rolled. It includes the secret ticks."""
    rows = [(key, s.name) for key, s in sheet.skills.items() if s.ticks or key in sheet.secret_ticks]
    return {key: name for key, name in sorted(rows, key=lambda row: row[1].casefold()) if name != MYTHOS}


def develop(actor: Actor, *, without: Collection[str] = ()) -> None:
    """`without` names the ticks that the keeper strikes. Every tick clears, whether it taught anything or not."""
    ticks = ticked(actor.sheet)
    struck = {name if name in ticks else actor.sheet.skill_id(name) for name in without}
    if not struck <= ticks.keys():
        raise Refusal("Only a ticked skill can be struck.", "without")
    improved = {name: gain for key, name in ticks.items() if key not in struck and (gain := improve(actor, name))}
    skills = {key: replace(skill, ticks=0) for key, skill in actor.sheet.skills.items()}
    actor.change(skills=skills, secret_ticks={})
    actor.say("develop.cleared")
    actor.report(Improvement(improved=improved))


def chance_to_improve(sheet: Sheet, name: str, world: World) -> int:
    return max(0, 100 - values.value_of(sheet, name, world))


def improve(actor: Actor, name: str) -> int:
    before = values.value_of(actor.sheet, name, actor.world)
    roll = actor.throw(100, name)
    if roll <= before:
        actor.say("develop.nothing", roll=roll, skill=name, value=before)
        return 0
    after = before + actor.throw(10, f"the gain in {name}")
    actor.sheet = values.with_value(actor.sheet, name, after)
    actor.say("develop.improved", roll=roll, skill=name, before=before, after=after)
    if before < MASTERY <= after and losses.earns_san(actor):
        actor.say("develop.mastered", skill=name)
        losses.reward(actor, gain="2D6")
    return after - before


def can_rehabilitate(sheet: Sheet, world: World) -> bool:
    return sheet.braincased and values.braincase(sheet) < REHABILITATED


def rehabilitation_odds(sheet: Sheet, world: World) -> Odds:
    chance = Fraction(chance_to_improve(sheet, BRAINCASE, world), 100)
    return {"success": chance, "failure": 1 - chance}


def rehabilitate(actor: Actor) -> None:
    """A month's rehabilitation: one improvement roll for the Braincase skill (S5)."""
    effects.start_cooldown(actor, clock.MONTH, "rehabilitated_lately")
    actor.report(Improvement(improved={BRAINCASE: improve(actor, BRAINCASE)}))
