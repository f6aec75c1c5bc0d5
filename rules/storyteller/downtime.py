"""A mortal's downtime: a lethal level heals each week, and an aggravated one each month."""

from msgspec.structs import replace

from rules.core.downtime import Care
from rules.core.play import Actor
from rules.dot_sanity.downtime import DotDowntime
from rules.storyteller import health


class StorytellerDowntime(DotDowntime):
    def week(self, plan: Care) -> None:
        _mend(plan.character, "lethal")

    def month(self, plan: Care) -> None:
        _mend(plan.character, "aggravated")
        super().month(plan)


def _mend(actor: Actor, kind: str) -> None:
    """One level of this kind heals, and all bashing ones (W15)."""
    damage = actor.sheet.damage
    mended = replace(damage, bashing=0, **{kind: max(0, getattr(damage, kind) - 1)})
    if mended != damage:
        actor.change(damage=mended)
        actor.say("edit.changed", label="Health", before=health.level(damage), after=health.level(mended))
