"""Undoing and correcting on a mortal's sheet."""

from msgspec.structs import astuple, replace

from rules.core.sheet import Sheet
from rules.core.undoing import Figures, between
from rules.dot_sanity.undoing import DotUndoRules
from rules.storyteller import health, pools
from rules.storyteller.experience import HIGHEST


class StorytellerUndoRules(DotUndoRules):
    spent = DotUndoRules.spent | {"damage/[a-z]+": between(0, len(health.LEVELS))}
    ratings = DotUndoRules.ratings | {"virtues/[a-z_]+": between(0, HIGHEST)}
    wound_track = "damage"  # on a full track, marks turn into worse ones (W13)

    def within_limits(self, sheet: Sheet) -> Sheet:
        """No more marks than boxes."""
        marks = health.boxes(sheet.damage)[: len(health.LEVELS)]
        damage = replace(sheet.damage, **{kind: marks.count(kind) for kind in health.KINDS})
        return replace(super().within_limits(sheet), damage=damage)

    def is_mortally_hurt(self, sheet: Sheet) -> bool:
        return bool(sum(astuple(sheet.damage)) >= len(health.LEVELS))

    def figures(self, sheet: Sheet) -> Figures:
        traits = {trait.name: trait.dots for trait in pools.traits(sheet).values()}
        return {"Health": health.level(sheet.damage), **super().figures(sheet), **traits}
