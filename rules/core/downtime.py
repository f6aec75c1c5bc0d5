"""Weeks go by. Each kind of care is played at the end of its week or month, in order (S21)."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World


@dataclass(frozen=True)
class Care:
    character: Actor
    therapy: str = "none"
    therapist: Actor | None = None
    skill: int | None = None  # an unnamed therapist's chance, or dice
    doctor: Actor | None = None
    medicine: int | None = None  # a hospital's chance
    rehabilitation: bool = False
    tome: str = ""  # the id of one to study


class Downtime:
    """What a game's characters get from time off. This base class gives nothing."""

    def therapies(self, actor: Actor) -> set[str]:
        """Those that apply to this character."""
        return set()

    def check_therapist(self, therapist: Actor, therapy: str) -> None:
        """Raise `Refusal` if the therapist cannot give this therapy."""

    def check_reader(self, reader: Actor) -> None:
        """Raise `Refusal` if the character cannot study a tome."""

    def time_passes(self, actor: Actor, since: World) -> None:
        """Log whatever has expired between `since` and now."""

    def week(self, plan: Care) -> None:
        """A week has ended."""

    def month(self, plan: Care) -> None:
        """A month has ended."""

    def sum_up(self, plan: Care, before: Sheet, start: World) -> None:
        """Report what the whole downtime did."""


def is_free_of(actor: Actor, *kinds: str) -> bool:
    """Whether none of these effects is running."""
    return not any(effects.find(actor.sheet, kind, actor.world) for kind in kinds)


def _moments(weeks: int, played: int) -> Iterator[tuple[int, int]]:
    """Each week's and month's end, in order, as (seconds from now, length of that period)."""
    span, gone = weeks * clock.WEEK, played * clock.WEEK
    periods = (clock.WEEK, clock.MONTH)
    yield from sorted((time, period) for period in periods for time in range(period - gone % period, span + 1, period))


def pass_weeks(play: Play, weeks: int, plans: list[Care], *, played: int = 0) -> None:
    """`played` weeks of the same downtime came before an interruption, and count towards its next month."""
    start, rules = play.world, play.world.ruleset.downtime
    for plan in plans:
        _check(plan, rules)
    before = [plan.character.sheet for plan in plans]
    for time, period in _moments(weeks, played):
        was, play.world = play.world, replace(start, now=start.now + time)
        for plan in plans:
            actor, steps = plan.character, len(play.steps)
            rules.time_passes(actor, was)
            (rules.month if period == clock.MONTH else rules.week)(plan)
            if len(play.steps) > steps:
                actor.say("downtime.day", day=time // clock.DAY)
                play.steps.insert(steps, play.steps.pop())
    for helper in (each for plan in plans for each in (plan.therapist, plan.doctor) if each):
        helper.results.clear()
    for plan, sheet in zip(plans, before, strict=True):
        plan.character.results.clear()
        rules.sum_up(plan, sheet, start)


def _check(plan: Care, rules: Downtime) -> None:
    """Validate the plan up front, so that no refusal comes after dice have been rolled."""
    actor = plan.character
    if plan.tome:
        rules.check_reader(actor)
    if plan.therapy == "none":
        return
    if (plan.therapist is None) == (plan.skill is None) or plan.therapist is actor:
        raise Refusal(f"{actor.sheet.name} needs a therapist: another character, or a skill.", "care")
    if plan.therapy not in rules.therapies(actor):
        raise Refusal(f"That therapy does not apply to {actor.sheet.name}.", "care")
    if plan.therapist:
        rules.check_therapist(plan.therapist, plan.therapy)
