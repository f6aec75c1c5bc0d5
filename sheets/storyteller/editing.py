"""Editing what only a Storyteller character has."""

from functools import partial

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.rulebook import Rulebook
from rules.core.sheet import Sheet, plain
from rules.storyteller import health, mortal
from rules.storyteller.dots import Ability, Rating
from sheets.rows import Patch, as_sent, merged


def _ability(name: str, rulebook: Rulebook) -> Ability:
    listed = rulebook.abilities.get(rulebook.spellings.get(plain(name), name))
    return Ability(listed.name, group=listed.group) if listed else Ability(name)


def edited(sheet: Sheet, patch: Patch, rulebook: Rulebook, *, building: bool) -> Sheet:
    sheet = as_sent(sheet, patch, "nature", "demeanor", "experience")
    if "abilities" in patch:
        create = partial(_ability, rulebook=rulebook)
        sheet = replace(sheet, abilities=merged("abilities", sheet.abilities, patch["abilities"], create))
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
