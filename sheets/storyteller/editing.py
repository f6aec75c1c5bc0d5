"""Editing what only a Storyteller character has."""

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, plain
from rules.storyteller import health, mortal
from rules.storyteller.dots import STANDARD_ABILITIES, Ability, Rating
from sheets.rows import Patch, as_sent, merged

SPELLINGS = {plain(name): name for name in STANDARD_ABILITIES}


def _ability(name: str) -> Ability:
    name = SPELLINGS.get(plain(name), name)
    return Ability(name, group=STANDARD_ABILITIES.get(name, "talent"))


def edited(sheet: Sheet, patch: Patch, *, building: bool) -> Sheet:
    sheet = as_sent(sheet, patch, "nature", "demeanor")
    if "abilities" in patch:
        sheet = replace(sheet, abilities=merged("abilities", sheet.abilities, patch["abilities"], _ability))
    if "backgrounds" in patch:
        sheet = replace(sheet, backgrounds=merged("backgrounds", sheet.backgrounds, patch["backgrounds"], Rating))
    if "attributes" in patch:
        sheet = replace(sheet, attributes=sheet.attributes | patch["attributes"])
    if "virtues" in patch and sheet.virtues != sheet.virtues | patch["virtues"]:
        virtues = sheet.virtues | patch["virtues"]
        sheet = mortal.with_virtues(sheet, virtues) if building else replace(sheet, virtues=virtues)
    if "damage" in patch:
        sheet = replace(sheet, damage=replace(sheet.damage, **patch["damage"]))
        if len(health.boxes(sheet.damage)) > len(health.LEVELS):
            raise Refusal(f"There are only {len(health.LEVELS)} health levels.", "damage")
    return sheet
