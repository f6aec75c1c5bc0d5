"""Weapons, and what a character can attack with."""

import re

from msgspec.structs import replace

from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.rulebook import UNARMED, row_id
from rules.core.sheet import Sheet, Skill, Weapon, plain
from rules.core.world import World
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import listing

MOST_BANDS = 4


def new(name: str, world: World) -> Weapon:
    """The rulebook's weapon of this name, fully loaded, or else a blank one."""
    listed = world.rulebook.weapons.get(plain(name))
    return listed.weapon if listed else Weapon(name)


def catalogue(world: World) -> list[Weapon]:
    return [listed.weapon for listed in world.rulebook.weapons.values()]


def start_of(skill: str, world: World) -> int | None:
    """The default of a skill that only the list of weapons has. A renamed row still has its first name's id."""
    if listing(skill, world):
        return None
    book = world.rulebook
    starts = (it.start for it in book.weapons.values() if it.start and plain(skill_of(it)) == plain(skill))
    return next(starts, None) or book.contents["weapons"].get(row_id(skill, ()), {}).get("start") or None


def new_skill(name: str, world: World) -> Skill:
    """A skill as it first comes to a sheet, whether or not a weapon brings it."""
    return Skill(name, start=start_of(name, world))


def skill_of(weapon: Weapon) -> str:
    return weapon.skill or weapon.name


def usual_skill(weapon: Weapon, world: World) -> str:
    """As the preset calls it, which is how the rules know it."""
    return world.rulebook.original_name(skill_of(weapon))


def bare_handed(weapon: Weapon, world: World) -> bool:
    return usual_skill(weapon, world) in UNARMED


def grapples(weapon: Weapon, world: World) -> bool:
    return usual_skill(weapon, world) == "Grapple"


def kind(weapon: Weapon, world: World) -> str:
    """What matters to whoever must dodge or parry it."""
    if weapon.range:
        return "bullet" if weapon.is_firearm else "thrown"
    return "hands" if bare_handed(weapon, world) else "small" if weapon.small else "large"


def with_skills(sheet: Sheet, world: World) -> Sheet:
    """Each weapon's skill has a row, so that it can be raised and ticked."""
    for skill in map(skill_of, sheet.weapons.values()):
        if not sheet.skill_id(skill):
            sheet = values.with_skill(sheet, new_skill(skill, world))
    return sheet


def carried(sheet: Sheet, world: World) -> list[Weapon]:
    """The sheet's weapons, plus an unarmed attack (Fist, Kick...) for each such skill that has no weapon listed."""
    listed = list(sheet.weapons.values())
    covered = {plain(name) for weapon in listed for name in (weapon.name, skill_of(weapon))}
    return listed + [
        weapon
        for weapon in world.rulebook.unarmed
        if sheet.skill_id(skill := skill_of(weapon))
        and plain(skill) not in covered
        and plain(weapon.name) not in covered
    ]


def named(sheet: Sheet, name: str, world: World) -> Weapon | None:
    """Find a weapon by name. An unarmed attack is also found by its skill: Fist/Punch finds Fist."""
    found = carried(sheet, world) if name else []
    by_name = {plain(skill_of(w)): w for w in found if bare_handed(w, world)} | {plain(w.name): w for w in found}
    return by_name.get(plain(name)) or by_name.get(plain(skill_of(new(name, world))))


def require(sheet: Sheet, name: str, world: World, field: str = "weapon") -> Weapon:
    if not (weapon := named(sheet, name, world)):
        raise Refusal(f"There is no weapon called “{name}” on this sheet.", field)
    return weapon


def with_weapon(sheet: Sheet, weapon: Weapon) -> Sheet:
    return replace(sheet, weapons={key: weapon if w.name == weapon.name else w for key, w in sheet.weapons.items()})


def damages(text: str) -> list[Formula]:
    """One for each band of range: a shotgun's is 4D6/2D6/1D6."""
    text = re.sub(r"(?i)(?:½|1/2) ?db|db ?/ ?2(?![0-9d])", "DB÷2", text)  # that slash starts no band
    if text.count("/") >= MOST_BANDS:
        raise Refusal(f"A weapon has at most {MOST_BANDS} bands of range.")
    return [Formula.parse(band, figures=True) for band in text.split("/")]


def without_bonus(text: str) -> tuple[str, str]:
    """The damage without any DB that it adds, and how much of the bonus that was: "full", "half" or ""."""
    bands, share = [], ""
    for band in damages(text):
        bonus = [term for term in band.terms if term.figure in ("DB", "Damage Bonus")]
        if len(bonus) > 1 or any(term.factor != 1 or term.divisor > 2 for term in bonus):
            raise Refusal("A weapon adds the damage bonus once, or half of it.")
        share = ("half" if bonus[0].divisor == 2 else "full") if bonus else share
        bands.append(str(Formula(tuple(term for term in band.terms if term not in bonus))) or "0")
    return "/".join(bands), share


def ranges(text: str) -> list[int]:
    """Empty for a weapon that is used hand to hand."""
    bands = re.sub(r"(?i)\s|y(ar)?ds?\.?", "", text)
    if not re.fullmatch(rf"([1-9][0-9]{{0,4}}(/[1-9][0-9]{{0,4}}){{0,{MOST_BANDS - 1}}})?", bands):
        raise Refusal("Write a range in yards, as 20, or as 10/20/50 if the damage falls off.")
    return sorted(map(int, filter(None, bands.split("/"))))


def rate(text: str) -> tuple[int, int]:
    """Shots, and the rounds that they take: 1/2 is one shot in two rounds."""
    if not (match := re.fullmatch(r"([1-3])|1/([2-9])", text.replace("½", "1/2").replace(" ", ""))):
        raise Refusal("A weapon fires 1, 2 or 3 shots a round, or 1/2 for one in two rounds.")
    return int(match[1] or 1), int(match[2] or 1)
