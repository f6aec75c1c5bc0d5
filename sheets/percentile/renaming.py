"""Weapons, gear and Extras refer to other rows by name. When a row is renamed, they follow it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.renaming import in_things
from rules.core.sheet import Sheet, plain
from rules.core.world import World
from rules.percentile.combat import weapons
from rules.percentile.skills import catalogue, values


def _renamed(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Each row's id, old name and new name."""
    for key, row in new.items():
        if key in old and plain(old[key].name) != plain(row.name):
            yield key, old[key].name, row.name


def following_skills(old: Sheet, sheet: Sheet) -> Sheet:
    names = {plain(was): now for _, was, now in _renamed(old.skills, sheet.skills)}
    return in_things(sheet, names) if names else sheet


def following_weapons(old: Sheet, sheet: Sheet, world: World) -> Sheet:
    for key, was, now in _renamed(old.weapons, sheet.weapons):
        extras = {id: replace(it, attack=now) if it.attack == was else it for id, it in sheet.extras.items()}
        sheet = replace(sheet, extras=extras)
        if not sheet.weapons[key].skill and not old.weapons[key].skill:
            sheet = _keeping_its_skill(sheet, key, was, now, world)
    return sheet


def _keeping_its_skill(sheet: Sheet, key: str, was: str, now: str, world: World) -> Sheet:
    """For a renamed weapon whose skill had its name: rename a custom skill too, or else point it at the old one."""
    if not (skill_id := sheet.skill_id(was)):
        return sheet
    skill = sheet.skills[skill_id]
    listed = plain(was) in catalogue.spellings(world) or plain(was) in world.rulebook.weapons
    if not listed and not sheet.skill_id(now):
        skill = replace(skill, name=now, start=skill.start or weapons.start_of(now, world))
        return following_skills(sheet, replace(sheet, skills=sheet.skills | {skill_id: skill}))
    if not values.value(sheet, skill, world):
        return sheet  # nothing to keep, as when "Rifel" is corrected to "Rifle"
    return replace(sheet, weapons=sheet.weapons | {key: replace(sheet.weapons[key], skill=skill.name)})
