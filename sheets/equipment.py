"""Editing weapons and gear, which any character may carry."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core.sheet import Gear, Sheet, Weapon
from rules.core.world import World
from rules.percentile.combat import weapons
from rules.percentile.skills import catalogue
from sheets.rows import Patch, merged, within


def with_weapons(sheet: Sheet, patch: Patch, world: World) -> Sheet:
    if "weapons" not in patch:
        return sheet
    return replace(
        sheet,
        weapons=merged(
            "weapons",
            sheet.weapons,
            patch["weapons"],
            partial(weapons.new, world=world),
            partial(_update_weapon, world=world),
        ),
    )


def with_gear(
    sheet: Sheet, patch: Patch, world: World, check_skill: Callable[[str], None] = lambda name: None
) -> Sheet:
    """`check_skill` may refuse a skill that a piece of gear is newly said to cover."""

    def update(gear: Gear, **fields: Any) -> Gear:
        if "skills" in fields:
            fields["skills"] = tuple(catalogue.spelled(name, world) for name in fields["skills"])
            for name in fields["skills"]:
                if name not in gear.skills:
                    check_skill(name)
        return replace(gear, **fields)

    return replace(sheet, gear=merged("gear", sheet.gear, patch["gear"], Gear, update)) if "gear" in patch else sheet


def _update_weapon(old: Weapon, world: World, **fields: Any) -> Weapon:
    weapon = replace(old, **fields)
    unless_sent = weapon.holds if old.loaded == old.holds else min(old.loaded, weapon.holds)
    loaded = within("weapons", fields.get("loaded", unless_sent), old.loaded, weapon.holds)
    return replace(weapon, loaded=loaded, skill=catalogue.spelled(weapon.skill, world))
