"""Editing weapons and gear, which any character may carry."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.core.sheet import Gear, Sheet, Weapon
from rules.percentile.combat import weapons
from rules.percentile.skills import catalogue
from sheets.rows import Patch, merged, within


def with_weapons(sheet: Sheet, patch: Patch) -> Sheet:
    if "weapons" not in patch:
        return sheet
    return replace(sheet, weapons=merged("weapons", sheet.weapons, patch["weapons"], weapons.new, _update_weapon))


def with_gear(sheet: Sheet, patch: Patch, check_skill: Callable[[str], None] = lambda name: None) -> Sheet:
    """`check_skill` may refuse a skill that a piece of gear is newly said to cover."""

    def update(gear: Gear, **fields: Any) -> Gear:
        if "skills" in fields:
            fields["skills"] = tuple(map(catalogue.spelled, fields["skills"]))
            for name in fields["skills"]:
                if name not in gear.skills:
                    check_skill(name)
        return replace(gear, **fields)

    return replace(sheet, gear=merged("gear", sheet.gear, patch["gear"], Gear, update)) if "gear" in patch else sheet


def _update_weapon(old: Weapon, **fields: Any) -> Weapon:
    weapon = replace(old, **fields)
    unless_sent = weapon.holds if old.loaded == old.holds else min(old.loaded, weapon.holds)
    loaded = within("weapons", fields.get("loaded", unless_sent), old.loaded, weapon.holds)
    return replace(weapon, loaded=loaded, skill=catalogue.spelled(weapon.skill))
