"""An investigator's downtime: healing, therapy, tomes, and learning to use a braincase."""

from rules.core.downtime import Care, is_free_of
from rules.core.play import Actor
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.dot_sanity.downtime import DotDowntime
from rules.percentile import injury
from rules.percentile.results import Healing, Mind, SanGain, SanLoss
from rules.percentile.sanity import tomes, traits
from rules.percentile.skills import development, long_cure
from rules.percentile.skills.therapy import deep_therapy, psychoanalysis, qualification

FOR_SAN = {"psychoanalysis", "deep"}
LONG_CURE = "affliction"


class PercentileDowntime(DotDowntime):
    def therapies(self, actor: Actor) -> set[str]:
        own = {*FOR_SAN, LONG_CURE} if actor.world.plays("psychostructure") else {"psychoanalysis"}
        return super().therapies(actor) | (own if actor.sheet.sanity.has_san else set())

    def check_therapist(self, therapist: Actor, therapy: str) -> None:
        if therapy in (*FOR_SAN, LONG_CURE):
            qualification(therapist, deep=therapy == "deep")
        else:
            super().check_therapist(therapist, therapy)

    def check_reader(self, reader: Actor) -> None:
        tomes.require_literate(reader)

    def time_passes(self, actor: Actor, since: World) -> None:
        if traits.running_bout(actor.sheet.sanity, since) and not traits.running_bout(actor.sheet.sanity, actor.world):
            actor.say("disorder.ended")

    def week(self, plan: Care) -> None:
        actor = plan.character
        if injury.can_heal(actor.sheet) and is_free_of(actor, "healed_lately"):
            injury.heal_for_a_week(actor, doctor=plan.doctor, chance=plan.medicine)
        if plan.therapy == "deep" and _wants_therapy(actor) and is_free_of(actor, "treated_lately", "therapy_barred"):
            deep_therapy(actor, therapist=plan.therapist, chance=plan.skill)
        if plan.tome and actor.world.ruleset.can_act(actor.sheet, actor.world):
            tomes.study_for_a_week(actor, plan.tome)

    def month(self, plan: Care) -> None:
        actor = plan.character
        rehabilitates = plan.rehabilitation and development.can_rehabilitate(actor.sheet, actor.world)
        if plan.therapy == "psychoanalysis" and _wants_therapy(actor) and is_free_of(actor, "analysed_lately"):
            psychoanalysis(actor, therapist=plan.therapist, chance=plan.skill)
        if plan.therapy == LONG_CURE and is_free_of(actor, "analysed_lately"):
            long_cure.month(plan)
        super().month(plan)
        if rehabilitates and is_free_of(actor, "rehabilitated_lately"):
            development.rehabilitate(actor)

    def sum_up(self, plan: Care, before: Sheet, start: World) -> None:
        actor, world = plan.character, plan.character.world
        san = traits.san(actor.sheet, world)
        if plan.therapy in FOR_SAN and not _wants_therapy(actor):
            actor.say("downtime.enough" if san else "downtime.past_help")
            if san and world.plays("psychostructure"):
                actor.say("downtime.further")
        if plan.therapy == LONG_CURE and not long_cure.next_to_treat(actor.sheet):
            actor.say("cure.nothing_left")
        if plan.tome:
            tomes.state_progress(actor, plan.tome, before)
        change = san - traits.san(before, start)
        if world.options.traits and change:
            actor.report(Mind(state=traits.state_of(actor.sheet.sanity, world)))
        if (bout := actor.sheet.sanity.bout) and bout != before.sanity.bout:
            actor.report(SanLoss(began=bout.kind))
        if healed := actor.sheet.hp - before.hp:
            actor.report(Healing(healed))
        if change:
            actor.report(SanGain(change) if change > 0 else SanLoss(lost=-change))


def _wants_therapy(actor: Actor) -> bool:
    """Downtime therapy stops at the natural limit: going past it risks a collapse, so it is never automatic."""
    return 0 < traits.san(actor.sheet, actor.world) < traits.natural_limit(actor.sheet, actor.world)
