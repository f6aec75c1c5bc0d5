"""Derived sanity values: SAN, Order and Disorder, and the state that they put a character in."""

from msgspec.structs import replace

from rules.core.clock import HOUR
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity.mind import Bout, Condition, Loss, Mind, Passing, State
from rules.percentile.skills.values import mythos

HIGHEST_SAN = 99


def humanity_cap(sheet: Sheet) -> int:
    return max(0, HIGHEST_SAN - mythos(sheet))


def max_san(sheet: Sheet, world: World) -> int:
    """Under Trait Sanity, Mythos caps Humanity and leaves SAN alone (T3)."""
    return HIGHEST_SAN if world.options.traits else humanity_cap(sheet)


def san(sheet: Sheet, world: World) -> int:
    """The maximum is applied here and not stored, so a campaign can change its sanity system and change back."""
    mind = sheet.sanity
    current = mind.current if world.options.traits else mind.current - mind.cut
    return current if mind.propped else min(current, max_san(sheet, world))


def san_if_any(sheet: Sheet, world: World) -> int | None:
    return san(sheet, world) if sheet.sanity.has_san else None


def natural_limit(sheet: Sheet, world: World) -> int:
    return min(sheet.sanity.score, max_san(sheet, world))


def with_san(sheet: Sheet, current: int, world: World) -> Sheet:
    propped = sheet.sanity.propped and current > natural_limit(sheet, world)
    cut = min(sheet.sanity.current - san(sheet, world), HIGHEST_SAN - current) if current else 0
    return replace(sheet, sanity=replace(sheet.sanity, current=current + cut, cut=cut, propped=propped))


def humanity(sheet: Sheet) -> int:
    """Order tenths of SAN, capped by Mythos. T4 defines this, `max_order` and `insanity_level`."""
    return min(sheet.sanity.order * sheet.sanity.current // 10, humanity_cap(sheet))


def max_order(sheet: Sheet) -> int:
    current = sheet.sanity.current
    return min(10, -(-10 * humanity_cap(sheet) // current)) if current else 10


def insanity_level(sheet: Sheet) -> int:
    return (100 - sheet.sanity.current) * (10 - sheet.sanity.disorder) // 10


def state_after(roll: int, *, passed: bool, mind: Mind, world: World) -> State:
    """The ones digit of a SAN check picks the state of mind (T1)."""
    digit = digit_of(roll, passed=passed, world=world)
    if passed:
        return State.HUMANITY if digit < mind.order else State.SURVIVAL
    return State.IMBALANCE if digit <= mind.disorder else State.INSANITY


def digit_of(roll: int, *, passed: bool, world: World) -> int:
    return roll % 10 if passed or world.options.zero_is_zero else roll % 10 or 10


def landings(mind: Mind, world: World) -> list[State]:
    """The state of mind that each SAN roll from 1 to 100 would give."""
    return [state_after(roll, passed=roll <= mind.current, mind=mind, world=world) for roll in range(1, 101)]


def resting_state(mind: Mind) -> State:
    """The state of mind when no passing state or disorder applies (T5)."""
    if not mind.has_san:
        return State.SURVIVAL
    if mind.current >= 50:
        return State(mind.order_leans) if mind.order == 5 else State.HUMANITY if mind.order > 5 else State.SURVIVAL
    if mind.disorder == 5:
        return State(mind.disorder_leans)
    return State.IMBALANCE if mind.disorder > 5 else State.INSANITY


def running_bout(mind: Mind, world: World) -> Bout | None:
    return mind.bout if mind.has_san and mind.bout and world.now < mind.bout.until else None


def passing_state(mind: Mind, world: World) -> State | None:
    passing = mind.passing
    lasts = mind.has_san and passing and world.now < passing.until and world.scene <= passing.scene
    return passing.state if passing and lasts else None


def state_of(mind: Mind, world: World) -> State:
    bout = running_bout(mind, world)
    return (bout and bout.trait) or passing_state(mind, world) or resting_state(mind)


def for_a_while(state: State, world: World) -> Passing:
    return Passing(state, world.now + HOUR, world.scene, world.event)


def condition(sheet: Sheet, world: World) -> Condition:
    if sheet.sanity.has_san and san(sheet, world) == 0:
        return Condition.PERMANENT
    bout = running_bout(sheet.sanity, world)
    return bout.kind if bout else Condition.NONE


def this_hour(mind: Mind, world: World) -> list[Loss]:
    return [loss for loss in mind.losses if loss.at > world.now - HOUR]


def lost_this_hour(mind: Mind, world: World) -> int:
    return sum(loss.amount for loss in this_hour(mind, world))


def short_of_breaking(sheet: Sheet, world: World) -> int:
    """How much more must be lost this hour to start an indefinite disorder."""
    return breaking_point(sheet, world) - lost_this_hour(sheet.sanity, world)


def breaking_point(sheet: Sheet, world: World) -> int:
    """The hour's losses that start an indefinite disorder: a fifth of SAN before the first of them (T8)."""
    losses = this_hour(sheet.sanity, world)
    return -(-(losses[0].san_before if losses else san(sheet, world)) // world.thresholds.indefinite_divisor)
