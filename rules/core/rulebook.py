"""The lists and thresholds that a table plays by. Rules read them from `world.rulebook`."""

import tomllib
from functools import cache, cached_property
from importlib.resources import files

import msgspec
from msgspec import Struct, field

from rules.core.sheet import Weapon, plain

FIREARM = {"bonus": "none", "impales": True}


class Thresholds(Struct, frozen=True):
    temporary_loss: int = 5  # a single loss of SAN that risks a temporary disorder
    indefinite_divisor: int = 5  # SAN over this, lost within an hour, starts an indefinite disorder
    critical_divisor: int = 5  # a roll within the chance over this is a critical success
    fumble_from: int = 96  # the lowest roll that can fumble


class ListedSkill(Struct, frozen=True):
    default: int = 0
    informative: bool = False  # LiSe can help with it


class Occupation(Struct, frozen=True):
    about: str
    reputation: str
    skills: tuple[str, ...]


class ListedWeapon(Struct, frozen=True):
    weapon: Weapon
    start: int = 0  # the default of its skill, if the list of skills lacks that


class Rulebook(Struct, frozen=True, dict=True):
    skills: dict[str, ListedSkill] = field(default_factory=dict)  # those that every person has
    occupations: dict[str, Occupation] = field(default_factory=dict)
    weapons: dict[str, ListedWeapon] = field(default_factory=dict)  # by `plain` name
    thresholds: Thresholds = Thresholds()

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The skills' names, by their `plain` form."""
        return {plain(name): name for name in self.skills}


def from_toml(text: str) -> Rulebook:
    book, weapons = tomllib.loads(text), {}
    for name, row in book.get("weapons", {}).items():
        start, usual = row.pop("start", 0), FIREARM | {"loaded": row["holds"]} if "holds" in row else {}
        weapons[plain(name)] = {"weapon": {"name": name, **usual, **row}, "start": start}
    return msgspec.convert(book | {"weapons": weapons}, Rulebook)


@cache
def preset(name: str) -> Rulebook:
    """One of the files in `rules/rulebooks/`."""
    return from_toml(files("rules").joinpath("rulebooks", f"{name}.toml").read_text("utf-8"))
