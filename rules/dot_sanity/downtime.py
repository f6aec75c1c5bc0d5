"""Downtime on the dot track: each month of therapy treats the worst derangement."""

from rules.core.downtime import Care, Downtime, is_free_of
from rules.core.play import Actor
from rules.dot_sanity import sanity


class DotDowntime(Downtime):
    def therapies(self, actor: Actor) -> set[str]:
        return {"derangement"} if actor.world.dots else set()

    def check_therapist(self, therapist: Actor, therapy: str) -> None:
        sanity.therapists_pool(therapist, sanity.AS_TRAINED, 6)

    def month(self, plan: Care) -> None:
        actor, sheet = plan.character, plan.character.sheet
        treatable = sheet.derangements and not actor.world.out_of_play(sheet)
        if plan.therapy == "derangement" and treatable and is_free_of(actor, "counselled_lately"):
            sanity.treat(actor, therapist=plan.therapist, pool=plan.skill, ability=sanity.AS_TRAINED)
