"""Rolling a D100 against a chance, and the tick that a success earns."""

from msgspec.structs import replace

from rules.core import effects, turns
from rules.core.play import Actor
from rules.core.sentences import share
from rules.core.world import World
from rules.percentile.results import Check
from rules.percentile.sanity import states
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import BRAINCASE, MYTHOS
from rules.percentile.skills.chance import BALKING, SHAKEN, Chance, Outcome


def attempt(actor: Actor, chance: Chance, *, delicate: bool = False) -> Outcome:
    """Make the action's main roll, whose die and outcome are reported as the event's result."""
    [chance] = _in_this_state(actor, [chance])
    actor.report(Check(label=chance.label, chance=chance.value))
    if chance.malfunction < 100:
        actor.report(Check(malfunction=chance.malfunction))
    roll = throw_for(actor, chance)
    outcome = read(actor, chance, roll, delicate=delicate)
    degrees = _degrees(chance, roll, outcome, actor.world)
    actor.report(Check(roll=roll, outcome=outcome, degrees=degrees))
    if degrees == 3:
        actor.say("roll.three_degrees", share=share(actor.world.thresholds.critical_divisor))
    return outcome


def _in_this_state(actor: Actor, chances: list[Chance]) -> list[Chance]:
    """Point out the chances that the state of mind might halve, or halve them if the keeper has so ruled (T25)."""
    is_marked = states.might_halve(actor.sheet, actor.world)
    marked = [each for each in chances if each.skill and is_marked(each.skill) and not states.is_halved(each)]
    if not marked:
        return chances
    state = str(states.state(actor.sheet, actor.world)).title()
    halved = [each.divided(f"in {state}", 2) if each in marked else each for each in chances]
    if actor.rulings.get("half"):
        actor.ruled("half", False)
        return halved
    if_halved = min(each.value for each in halved)
    actor.say("reaction.might_halve", state=state, chance=if_halved)
    actor.report(Check(if_halved=if_halved))
    return chances


def state_chance(actor: Actor, chance: Chance) -> None:
    """Report and explain the chance as `attempt` does, without rolling."""
    actor.report(Check(label=chance.label, chance=chance.value))
    explain(actor, chance)


def _degrees(chance: Chance, roll: int, outcome: Outcome, world: World) -> int:
    if outcome == chance.outcome(roll, world):
        return chance.degrees(roll, world)
    return outcome.succeeded + (outcome == Outcome.CRITICAL)


def attempt_all(actor: Actor, chances: list[Chance], *, delicate: bool = False) -> Outcome:
    """One D100 read against each of several skills. The worst reading is the outcome."""
    chances = _in_this_state(actor, chances)
    label = " + ".join(chance.label for chance in chances)
    actor.report(Check(label=label, chance=min(chance.value for chance in chances)))
    for chance in chances:
        explain(actor, chance)
    roll = actor.throw(100, label)
    outcomes = {chance.label: read(actor, chance, roll, delicate=delicate) for chance in chances}
    worst = Outcome(actor.rulings.get("outcome", max(outcomes.values(), key=list(Outcome).index)))
    actor.report(Check(roll=roll, outcome=worst, outcomes=outcomes))
    return worst


def succeeds(actor: Actor, chance: Chance) -> bool:
    """Make a secondary roll, which is logged but not reported as the event's result."""
    return read(actor, chance, throw_for(actor, chance)).succeeded


def explain(actor: Actor, chance: Chance) -> None:
    if len(parts := chance.parts) > 1:
        actor.say("roll.chance", parts=", ".join(parts), chance=chance.value)


def throw_for(actor: Actor, chance: Chance) -> int:
    explain(actor, chance)
    fumble = actor.world.thresholds.fumble_from
    return actor.throw(100, chance.label, cuts=[chance.critical(actor.world), chance.value, fumble - 1, 99])


def read(actor: Actor, chance: Chance, roll: int, *, delicate: bool = False) -> Outcome:
    outcome = chance.outcome(roll, actor.world, delicate=delicate)
    critical = {"critical": chance.critical(actor.world), "share": share(actor.world.thresholds.critical_divisor)}
    actor.say(f"roll.{outcome}", roll=roll, label=chance.label, chance=chance.value, **critical)
    outcome = Outcome(actor.ruled("outcome", outcome))
    if outcome.succeeded and chance.skill:
        tick(actor, chance.skill)
        if BRAINCASE in dict(chance.caps):
            tick(actor, BRAINCASE)  # S5
    if states.disturbs(actor.sheet, actor.world, chance, outcome):
        actor.say("roll.disturbs", "table")
    if chance.skill and not turns.fight_of(actor):
        effects.end(actor, SHAKEN, BALKING)  # with no rounds to count, a reaction is over after one roll (T24)
    return outcome


def tick(actor: Actor, name: str) -> None:
    sheet, name = actor.sheet, values.name_on(actor.sheet, name, actor.world)
    skill_id = sheet.skill_id(name)
    if skill_id is None or name == MYTHOS:
        return
    if actor.play.secret:
        # A tick on the sheet would tell the player how the roll went.
        actor.change(secret_ticks=sheet.secret_ticks | {skill_id: sheet.secret_ticks.get(skill_id, 0) + 1})
        actor.say("roll.ticked_secretly", skill=name)
    else:
        skill = sheet.skills[skill_id]
        actor.sheet = values.with_skill(sheet, replace(skill, ticks=skill.ticks + 1))
        actor.say("roll.ticked", skill=name)
