"""Modelling a mind and rewriting it (S10, S11, S18)."""

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet, new_id
from rules.core.world import World
from rules.percentile.results import Check, Rewriting
from rules.percentile.sanity import losses, traits
from rules.percentile.sanity.mind import Condition
from rules.percentile.skills import psychology
from rules.percentile.skills.chance import Chance, Outcome, of_characteristic, of_skill
from rules.percentile.skills.link import require_link
from rules.percentile.skills.rolls import attempt, attempt_all, state_chance
from rules.percentile.skills.values import effective_of

SKILL = "Psychostructure"
AUTOMATIC = 20
HURRY = {7 * clock.DAY: 1, 4 * clock.DAY: 2, clock.DAY: 5, 5 * clock.HOUR: 10}  # least time taken: chance divisor
CURE = 3
SUGGESTION_LASTS = 3 * clock.DAY


def practises(sheet: Sheet, world: World) -> bool:
    return effective_of(sheet, SKILL, world) > 0


def adept(sheet: Sheet, world: World) -> bool:
    return effective_of(sheet, SKILL, world) >= AUTOMATIC


def _chance(operator: Actor, subject: Actor) -> Chance:
    if subject is operator:
        raise Refusal("Nobody can do this to their own mind.", "subject")
    return of_skill(operator.sheet, SKILL, operator.world)


def analyse(operator: Actor, *, subject: Actor) -> None:
    worked = attempt(operator, _chance(operator, subject), delicate=True).succeeded
    operator.say("structure.modelled" if worked else "structure.nothing")


def hypnotise(operator: Actor, *, subject: Actor, suggestion: str = "", link_gear: bool = False) -> None:
    chance = _chance(operator, subject)
    worked = attempt(operator, _with_link_gear(operator, chance) if link_gear else chance, delicate=True).succeeded
    operator.say("structure.entranced" if worked else "structure.nothing")
    if worked and link_gear:
        operator.say("link.unled")
    if worked and suggestion:
        _plant(operator, subject, suggestion, lasting=False)


def _with_link_gear(operator: Actor, chance: Chance) -> Chance:
    """The link counts as gear of its rating, and of all gear only the best counts (S24)."""
    sheet, world = operator.sheet, operator.world
    require_link(operator, "link_gear")
    linked = of_skill(sheet, SKILL, world, with_gear=False).plus("link gear", sheet.link_rating)
    return max(linked, chance, key=lambda each: each.value)


def read_at_a_glance(operator: Actor, *, subject: Actor, aim: str = "lie") -> None:
    _chance(operator, subject)
    operator.say(f"structure.automatic_{aim}", other=subject.known_as)
    operator.report(Check(label=SKILL, outcome=Outcome.SUCCESS))


def read_corpse(operator: Actor) -> None:
    chances = [of_skill(operator.sheet, skill, operator.world) for skill in (SKILL, "Medicine", "Hypertech")]
    worked = attempt_all(operator, chances, delicate=True).succeeded
    operator.say("structure.remembered" if worked else "structure.nothing")


def reprogram(
    operator: Actor, *, subject: Actor, complexity: int, task: str = "", length: int = 7, unit: str = "days"
) -> None:
    if _rewrite(operator, subject, complexity, length * clock.UNITS[unit]):
        _plant(operator, subject, task or "what the operator intended", lasting=complexity > 0)


def cure(operator: Actor, *, subject: Actor, length: int = 7, unit: str = "days") -> None:
    if traits.condition(subject.sheet, subject.world) != Condition.INDEFINITE:
        raise Refusal("Only an indefinite disorder can be cured this way.", "subject")
    if _rewrite(operator, subject, CURE, length * clock.UNITS[unit]):
        subject.change_mind(bout=None)
        subject.say("disorder.ended")


def _hurried(chance: Chance, time: int) -> Chance:
    divisor = next((divisor for least, divisor in HURRY.items() if time >= least), None)
    if divisor is None:
        raise Refusal("It cannot be done in under five hours.", "length")
    return chance.divided("for haste", divisor)


def preview_chance(
    operator: Actor, *, length: int = 7, unit: str = "days", link_gear: bool = False, **_: object
) -> None:
    """Preview the operator's chance. It is the same for every subject."""
    chance = _hurried(of_skill(operator.sheet, SKILL, operator.world), length * clock.UNITS[unit])
    state_chance(operator, _with_link_gear(operator, chance) if link_gear else chance)


def _rewrite(operator: Actor, subject: Actor, factor: int, time: int) -> bool:
    chance = _hurried(_chance(operator, subject), time)
    if effects.find(subject.sheet, "needs_study", subject.world):
        raise Refusal("The last attempt on this mind went badly wrong. It must be studied first.", "subject")
    outcome = attempt(operator, chance, delicate=True)
    if outcome == Outcome.FUMBLE and factor:
        effects.begin(subject, Effect("needs_study", amount=factor), secret=True)
        operator.say("structure.botched", weeks=clock.counted(factor, "weeks"))
        if subject.sheet.sanity.has_san:
            losses.lose(subject, subject.roll(f"{factor}D3", "SAN loss"))
    resisted = outcome.succeeded and _resists(subject, operator, factor)
    took_hold = outcome.succeeded and not resisted
    operator.say("structure.took_hold" if took_hold else "structure.resisted" if resisted else "structure.nothing")
    operator.report(Rewriting(resisted=resisted, took_hold=took_hold))
    return took_hold


def _resists(subject: Actor, operator: Actor, factor: int) -> bool:
    if not factor or "pow" not in subject.sheet.characteristics:
        return False
    # Shown only to the keeper: the chance would reveal that the operator has secretly analysed the subject.
    chance = psychology.between(subject, operator, of_characteristic(subject.sheet, "pow", factor))
    roll = subject.throw(100, "resistance")
    subject.say("structure.resistance", "keeper", roll=roll, parts=", ".join(chance.parts), chance=chance.value)
    return chance.outcome(roll, subject.world).succeeded


def _plant(operator: Actor, subject: Actor, task: str, *, lasting: bool) -> None:
    until = None if lasting else subject.world.now + SUGGESTION_LASTS
    key = new_id("programmed", subject.sheet.secret_effects)
    effects.begin(subject, Effect("programmed", until, about=task), key, secret=True)
    operator.say("structure.planted" if lasting else "structure.suggested", task=task)


def study_subject(operator: Actor, *, subject: Actor) -> None:
    """A week of study toward lifting the ban on reprogramming that a fumble left."""
    chance, bar = _chance(operator, subject), effects.find(subject.sheet, "needs_study", subject.world)
    if not bar:
        raise Refusal("Nothing bars work on this mind.", "subject")
    effects.start_cooldown(subject, clock.WEEK, "studied_lately", secret=True)
    left = bar.amount - attempt(operator, chance, delicate=True).succeeded
    if left:
        effects.begin(subject, replace(bar, amount=left), secret=True)
    else:
        effects.end(subject, bar.kind)
    operator.say("structure.study_left" if left else "structure.study_done", weeks=clock.counted(left, "weeks"))
