"""Weeks go by. Each kind of care is played at the end of its week or month, in order (S21)."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.dot_sanity import sanity
from rules.percentile import injury
from rules.percentile.sanity import traits
from rules.percentile.skills import development, therapy
from rules.storyteller import health


@dataclass(frozen=True)
class Care:
    character: Actor
    therapy: str = "none"
    therapist: Actor | None = None
    skill: int | None = None  # an unnamed therapist's chance, or dice
    doctor: Actor | None = None
    medicine: int | None = None  # a hospital's chance
    rehabilitation: bool = False


def _moments(weeks: int) -> Iterator[tuple[int, int]]:
    """When something falls due, and the period that it closes."""
    span = weeks * clock.WEEK
    yield from sorted(
        (time, period) for period in (clock.WEEK, clock.MONTH) for time in range(period, span + 1, period)
    )


def pass_weeks(play: Play, weeks: int, plans: list[Care]) -> None:
    start = play.world
    for plan in plans:
        _check(plan)
    before = [plan.character.sheet for plan in plans]
    for time, period in _moments(weeks):
        was, play.world = play.world, replace(start, now=start.now + time)
        for plan in plans:
            actor, steps = plan.character, len(play.steps)
            if traits.running_bout(actor.sheet.sanity, was) and not traits.running_bout(actor.sheet.sanity, play.world):
                actor.say("disorder.ended")
            (_month if period == clock.MONTH else _week)(plan)
            if len(play.steps) > steps:
                actor.say("downtime.day", day=time // clock.DAY)
                play.steps.insert(steps, play.steps.pop())
    for helper in (each for plan in plans for each in (plan.therapist, plan.doctor) if each):
        helper.result.clear()
    for plan, sheet in zip(plans, before, strict=True):
        actor = plan.character
        actor.result.clear()
        if (
            plan.therapy in ("psychoanalysis", "deep")
            and traits.san(actor.sheet, play.world)
            and not _wants_therapy(actor)
        ):
            actor.say("downtime.enough")
        change = traits.san(actor.sheet, play.world) - traits.san(sheet, start)
        if play.world.options.traits and change:
            actor.report(state=traits.state_of(actor.sheet.sanity, play.world))
        if (bout := actor.sheet.sanity.bout) and bout != sheet.sanity.bout:
            actor.report(began=bout.kind)
        summary = {"healed": actor.sheet.hp - sheet.hp, "gained": max(0, change), "lost": max(0, -change)}
        actor.report(**{key: amount for key, amount in summary.items() if amount})


def _check(plan: Care) -> None:
    """Whatever would refuse in the first week does so now, before any die."""
    actor, world = plan.character, plan.character.world
    if plan.therapy == "none":
        return
    if (plan.therapist is None) == (plan.skill is None) or plan.therapist is actor:
        raise Refusal(f"{actor.sheet.name} needs a therapist: another character, or a skill.", "care")
    if not (world.dots if plan.therapy == "derangement" else not world.storyteller and actor.sheet.sanity.has_san):
        raise Refusal(f"That therapy does not apply to {actor.sheet.name}.", "care")
    if plan.therapist and plan.therapy == "derangement":
        sanity.therapists_pool(plan.therapist, sanity.best_ability(plan.therapist.sheet), 6)
    elif plan.therapist:
        therapy.qualification(plan.therapist, deep=plan.therapy == "deep")


def _free(actor: Actor, *kinds: str) -> bool:
    return not any(effects.find(actor.sheet, kind, actor.world) for kind in kinds)


def _week(plan: Care) -> None:
    actor, sheet = plan.character, plan.character.sheet
    if actor.world.storyteller:
        _mend(actor, "lethal")
    elif injury.can_heal(sheet) and _free(actor, "healed_lately"):
        injury.heal_for_a_week(actor, doctor=plan.doctor, chance=plan.medicine)
    if plan.therapy == "deep" and _wants_therapy(actor) and _free(actor, "treated_lately", "therapy_barred"):
        therapy.deep_therapy(actor, therapist=plan.therapist, chance=plan.skill)


def _month(plan: Care) -> None:
    actor, sheet = plan.character, plan.character.sheet
    if actor.world.storyteller:
        _mend(actor, "aggravated")
    if plan.therapy == "psychoanalysis" and _wants_therapy(actor) and _free(actor, "analysed_lately"):
        therapy.psychoanalysis(actor, therapist=plan.therapist, chance=plan.skill)
    if (
        plan.therapy == "derangement"
        and sheet.derangements
        and sheet.dot_sanity.permanent
        and _free(actor, "counselled_lately")
    ):
        worst = max(sheet.derangements.values(), key=lambda row: row.dots)
        ability = sanity.best_ability(plan.therapist.sheet) if plan.therapist else "Medicine"
        sanity.treat(actor, derangement=worst.name, therapist=plan.therapist, pool=plan.skill, ability=ability)
    if (
        plan.rehabilitation
        and development.can_rehabilitate(sheet, actor.world)
        and _free(actor, "rehabilitated_lately")
    ):
        development.rehabilitate(actor)


def _wants_therapy(actor: Actor) -> bool:
    """A course stops at the natural limit: to go past it is a risk that someone should choose."""
    return 0 < traits.san(actor.sheet, actor.world) < traits.natural_limit(actor.sheet, actor.world)


def _mend(actor: Actor, kind: str) -> None:
    """W15."""
    damage = actor.sheet.damage
    mended = replace(damage, bashing=0, **{kind: max(0, getattr(damage, kind) - 1)})
    if mended != damage:
        actor.change(damage=mended)
        actor.say("edit.changed", label="Health", before=health.level(damage), after=health.level(mended))
