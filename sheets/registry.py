"""This layer's table of rulesets."""

from rules.core.world import World
from sheets.percentile.sheet_type import PercentileSheets
from sheets.sheet_type import SheetType
from sheets.storyteller.sheet_type import StorytellerSheets

SHEET_TYPES: dict[str, SheetType] = {
    "endtimes": PercentileSheets(),
    "storyteller": StorytellerSheets(),
}


def sheet_type(world: World) -> SheetType:
    return SHEET_TYPES[world.ruleset.key]
