from collections.abc import Iterator

import msgspec

from rules.core.sheet import Sheet
from rules.core.world import World
from rules.storyteller import health, mortal
from rules.storyteller.dots import ATTRIBUTE_NAMES, VIRTUES
from rules.storyteller.ruleset import STORYTELLER
from sheets.dot_sanity.sheet_type import DotSheets
from sheets.fields import Json
from sheets.rows import Patch
from sheets.storyteller import editing, representation
from sheets.storyteller.serializers import MortalSerializer


class StorytellerSheets(DotSheets):
    serializer = MortalSerializer
    keepers_figures = {**DotSheets.keepers_figures, "experience": lambda sheet: sheet.experience}
    csv_columns = {
        "Nature": lambda sheet, _: sheet.nature,
        "Demeanor": lambda sheet, _: sheet.demeanor,
        "Health": lambda sheet, _: health.level(sheet.damage),
    }

    def own_json(self, sheet: Sheet, world: World, *, skills: bool) -> Json:
        return representation.mortal_json(sheet)

    def own_vitals_json(self, sheet: Sheet, world: World) -> Json:
        return {"damage": representation.damage_json(sheet)}

    def trained(self, sheet: Sheet, world: World) -> dict[str, int]:
        return {ability.name: ability.dots for ability in sheet.abilities.values() if ability.dots}

    def budget_json(self, sheet: Sheet, world: World) -> Json:
        return representation.budget_json(sheet)

    def edited(self, sheet: Sheet, patch: Patch, world: World, *, building: bool) -> Sheet:
        sheet = super().edited(sheet, patch, world, building=building)
        return editing.edited(sheet, patch, world.rulebook, building=building)

    def from_a_glimpse(self, document: Json) -> Json:
        glimpse = {key: document.get(key) for key in ("name", "description", "portrait")}
        return {**msgspec.to_builtins(mortal.blank("", STORYTELLER.rulebook, draft=False)), **glimpse}

    def faults(self, sheet: Sheet) -> Iterator[str]:
        if ({*sheet.attributes}, {*sheet.virtues}) != ({*ATTRIBUTE_NAMES}, {*VIRTUES}):
            yield "it must have the nine attributes and the three virtues"
