"""Temporary and indefinite disorders: which trait they take, and how long they run."""

from msgspec.structs import replace

from rules.core import clock
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.results import find_or_blank
from rules.core.world import Rung
from rules.percentile.results import Madness, SanCheck, SanLoss
from rules.percentile.sanity import afflictions, bouts, traits
from rules.percentile.sanity.mind import Bout, Condition, State
from rules.percentile.sanity.rolls import SanRoll, read_digit, report_mind, roll_san
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import MYTHOS
from rules.percentile.skills.chance import by_name
from rules.percentile.skills.rolls import succeeds


def roll_rung(actor: Actor) -> int:
    """Roll a D10 on the table of durations, and return the row's index (T9)."""
    roll = actor.throw(10, "the table of durations", cuts=())
    level, rung = next(row for row in enumerate(actor.world.options.rungs) if roll <= row[1].up_to)
    actor.say("disorder.rung", roll=roll, length=rung.length, unit=rung.unit)
    return level


def roll_length(actor: Actor, rung: Rung) -> int:
    return actor.roll(rung.length, f"the {rung.unit}") * clock.UNITS[rung.unit]


def roll_duration(actor: Actor) -> int:
    return roll_length(actor, actor.world.options.rungs[roll_rung(actor)])


def risk_temporary(actor: Actor, lost: int) -> bool:
    """After a loss of five or more at once. Whether a disorder began."""
    world, trait = actor.world, None
    if world.options.traits:
        actor.say("disorder.second_check", lost=lost)
        check = roll_san(actor, "the second SAN check")
        broke = not check.passed
        if broke:
            trait = _running_trait(actor) or read_digit(actor, check)
    else:
        actor.say("disorder.idea", lost=lost)
        broke = "int" in actor.sheet.characteristics and succeeds(actor, by_name(actor.sheet, "Idea", world))
    if not broke:
        actor.say("disorder.withstood")
        return False
    level = roll_rung(actor)
    length = roll_length(actor, world.options.rungs[level])
    begin(actor, Bout(Condition.TEMPORARY, world.now, world.now + length, level, trait))
    return True


def start_indefinite(actor: Actor, check: SanRoll | None) -> None:
    world = actor.world
    trait = _indefinite_trait(actor, check) if world.options.traits else None
    months = actor.roll("1D6", "the months")
    begin(actor, Bout(Condition.INDEFINITE, world.now, world.now + months * clock.MONTH, months, trait))
    actor.change_mind(losses=())  # they do not count again (T8)
    if trait and (disorder := actor.sheet.sanity.disorder):
        actor.change_mind(disorder=disorder - 1)
        actor.say("disorder.falls", before=disorder, after=disorder - 1)


def _running_trait(actor: Actor) -> State | None:
    bout = traits.running_bout(actor.sheet.sanity, actor.world)
    return bout.trait if bout else None


def _indefinite_trait(actor: Actor, check: SanRoll | None) -> State:
    """Whether an indefinite disorder is Imbalance or Insanity (T7)."""
    if running := _running_trait(actor):
        return running
    if check and check.passed:
        actor.say("disorder.as_failure")
        return read_digit(actor, SanRoll(check.roll, passed=False))
    mind = actor.sheet.sanity
    if (state := traits.state_of(mind, actor.world)).disordered:
        return state
    roll = actor.throw(10, "the disorder's trait", cuts=())
    state = State.IMBALANCE if roll <= mind.disorder else State.INSANITY
    actor.say("disorder.trait", roll=roll, disorder=mind.disorder, state=state.title())
    return state


def begin(actor: Actor, bout: Bout, *, afflicts: bool = True) -> None:
    if find_or_blank(actor.results, SanLoss).began != Condition.INDEFINITE:
        actor.report(SanLoss(began=bout.kind))
    if actor.play.dice.for_odds:  # that it began is all that they count
        return
    length = clock.span(bout.until - bout.since)
    actor.say(f"disorder.{bout.kind}", state=bout.trait.title() if bout.trait else "insanity", length=length)
    bout = replace(bout, event=actor.world.event)
    bouts.draw(actor, bout)
    actor.report(Madness(length=length))
    if afflicts and bout.kind == Condition.INDEFINITE:
        afflictions.afflict(actor, bout)
    running = traits.running_bout(actor.sheet.sanity, actor.world)
    if running and running.until > bout.until:
        actor.say("disorder.outlasted")
        bout = replace(bout.after(running), trait=bout.trait or running.trait)
    # Clear the passing state, so that the resting state follows when the disorder ends.
    actor.change_mind(bout=bout, passing=None)


def gain_mythos(actor: Actor) -> None:
    """A disorder caused by the Mythos adds 5 to Cthulhu Mythos the first time, and 1 after that (T11)."""
    learn_mythos(actor, 1 if actor.sheet.sanity.knows_mythos else 5)
    actor.change_mind(knows_mythos=True)


def learn_mythos(actor: Actor, points: int) -> None:
    before, san_before = values.mythos(actor.sheet), traits.san(actor.sheet, actor.world)
    after = max(before, min(99, before + points))
    actor.sheet = values.with_value(actor.sheet, MYTHOS, after)
    actor.say("disorder.mythos", before=before, after=after)
    if actor.sheet.sanity.has_san and (san := traits.san(actor.sheet, actor.world)) < san_before:
        actor.say("disorder.lowers_san", before=san_before, after=san)


def regain_order(actor: Actor) -> None:
    """A SAN check that shortens a running disorder if passed, and lengthens it if failed (T10)."""
    bout = traits.running_bout(actor.sheet.sanity, actor.world)
    assert bout
    actor.report(SanCheck(purpose="order", chance=traits.san(actor.sheet, actor.world)))
    check = roll_san(actor)
    actor.report(SanCheck(roll=check.roll, passed=check.passed))
    same_trait = not check.passed and actor.world.options.traits and read_digit(actor, check) == bout.trait
    shift = -1 if check.passed else 2 if same_trait else 1
    moved = _moved(actor, bout, shift)
    if moved.until <= actor.world.now:
        actor.change_mind(bout=None)
        actor.say("disorder.ended")
    else:
        actor.change_mind(bout=moved)
        key = "disorder.shorter" if check.passed else "disorder.longer" if moved != bout else "disorder.longest"
        actor.say(key, left=clock.span(moved.until - actor.world.now))
    report_mind(actor)


def _moved(actor: Actor, bout: Bout, shift: int) -> Bout:
    if bout.kind == Condition.INDEFINITE:
        return replace(bout, level=bout.level + shift, until=bout.until + shift * clock.MONTH)
    rungs = actor.world.options.rungs
    level = min(bout.level + shift, len(rungs) - 1)
    if level < 0:
        return replace(bout, until=bout.since)
    if level == bout.level:
        return bout
    # The new length runs from when the disorder began, and never moves the end the wrong way (T16).
    until = bout.since + roll_length(actor, rungs[level])
    return replace(bout, level=level, until=min(until, bout.until) if shift < 0 else max(until, bout.until))


def overrule(
    actor: Actor, *, condition: str, trait: str = State.IMBALANCE, length: int | None = None, unit: str = "rounds"
) -> None:
    """Replace or end the running disorder, as the keeper specifies."""
    world = actor.world
    if condition != Condition.NONE and length is None:
        raise Refusal("Say how long it lasts.", "length")
    was_indefinite = traits.condition(actor.sheet, world) == Condition.INDEFINITE  # and so has left its affliction
    actor.change_mind(bout=None)
    if condition == Condition.NONE or length is None:
        actor.say("disorder.ended")
        return
    seconds = length * clock.UNITS[unit]
    if condition == Condition.INDEFINITE:
        level = -(-seconds // clock.MONTH)
    else:
        longest = [Formula.parse(rung.length).greatest * clock.UNITS[rung.unit] for rung in world.options.rungs]
        level = sum(seconds > each for each in longest[:-1])
    state = State(trait) if world.options.traits else None
    begin(actor, Bout(Condition(condition), world.now, world.now + seconds, level, state), afflicts=not was_indefinite)
    actor.results.clear()  # it is an edit, and has no result to show
