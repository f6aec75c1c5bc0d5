"""The lists and thresholds that a table plays by. Rules read them from `world.rulebook`.

Presets, REST and files share one format: each list is a list of rows, and each row has a name.
"""

import tomllib
import zlib
from collections.abc import Container
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from rules.core import madness_tables
from rules.core.sheet import Weapon, new_id, plain

Row = dict[str, Any]
Contents = dict[str, dict[str, Any]]  # a rulebook as plain data: each list's rows by id, and each group of figures

UNARMED = ("Fist/Punch", "Kick", "Head Butt", "Grapple")  # skills, as the preset calls them
WEAPON_STATE = ("loaded", "jammed", "dropped")  # these belong to a weapon that someone carries


class Thresholds(Struct, frozen=True):
    temporary_loss: int = 5  # a single loss of SAN that risks a temporary disorder
    indefinite_divisor: int = 5  # SAN over this, lost within an hour, starts an indefinite disorder
    critical_divisor: int = 5  # a roll within the chance over this is a critical success
    fumble_from: int = 96  # the lowest roll that can fumble


class Prices(Struct, frozen=True):
    """In experience. A dot costs the present rating times its price."""

    attribute: int = 4
    ability: int = 2
    new_ability: int = 3  # the first dot, which has no rating to multiply
    virtue: int = 2
    humanity: int = 2
    willpower: int = 1


class ListedSkill(Struct, frozen=True):
    """Each default is a number, or a formula such as DEX×2."""

    name: str
    default: int | str = 0
    marginal: int | str | None = None  # these three replace it, for that background or citizenship
    offline: int | str | None = None
    illegal: int | str | None = None
    informative: bool = False  # LiSe can help with it


class Occupation(Struct, frozen=True):
    name: str
    about: str = ""
    reputation: str = ""  # the group that it has a Reputation with, if any
    skills: tuple[str, ...] = ()


class ListedWeapon(Weapon, frozen=True, dict=True):
    start: int = 0  # the default of its skill, if the list of skills lacks that

    @cached_property
    def weapon(self) -> Weapon:
        """As it comes to a sheet, fully loaded."""
        return msgspec.convert(msgspec.structs.asdict(self) | {"loaded": self.holds}, Weapon)


class ListedSpell(Struct, frozen=True):
    """Each cost is a number or dice."""

    name: str
    mp: str = "0"
    pow: str = "0"
    san: str = "0"
    notes: str = ""


class Tome(Struct, frozen=True):
    name: str
    language: str = ""
    weeks: int = 1  # of study
    loss: str = "0/0"  # of SAN, as 1D4/1D8
    mythos: int = 0
    spells: tuple[str, ...] = ()  # by name; the list of spells may lack some
    notes: str = ""


class RandomTable(Struct, frozen=True):
    name: str
    rows: tuple[str, ...] = ()  # one for each side of its die, so a likelier result is there several times


class SavedRoll(Struct, frozen=True):
    name: str
    formula: str = "1D100"


class ListedAbility(Struct, frozen=True):
    name: str
    group: Literal["talent", "skill", "knowledge"] = "talent"


class ListedBackground(Struct, frozen=True):
    name: str


class ListedTrait(Struct, frozen=True):
    """One that every sheet starts with, such as a Discipline."""

    name: str
    dots: int = 0


class ListedPool(Struct, frozen=True):
    """One that every sheet starts with, such as blood."""

    name: str
    max: int = 10
    current: int | None = None  # None: it starts full


LISTS: dict[str, type[Struct]] = {
    "skills": ListedSkill,
    "occupations": Occupation,
    "abilities": ListedAbility,
    "backgrounds": ListedBackground,
    "traits": ListedTrait,
    "pools": ListedPool,
    "weapons": ListedWeapon,
    "spells": ListedSpell,
    "tomes": Tome,
    "tables": RandomTable,
    "rolls": SavedRoll,
}
FIGURES: dict[str, type[Struct]] = {"thresholds": Thresholds, "prices": Prices}
BY_PLAIN_NAME = ("weapons", "spells", "tomes", "tables", "rolls")


class Rulebook(Struct, frozen=True, dict=True):
    """`from_contents` makes one."""

    preset: str = ""  # the one that it started from

    # By name.
    skills: dict[str, ListedSkill] = field(default_factory=dict)  # those that every person has
    occupations: dict[str, Occupation] = field(default_factory=dict)
    abilities: dict[str, ListedAbility] = field(default_factory=dict)
    backgrounds: dict[str, ListedBackground] = field(default_factory=dict)
    traits: dict[str, ListedTrait] = field(default_factory=dict)
    pools: dict[str, ListedPool] = field(default_factory=dict)

    # By `plain` name.
    weapons: dict[str, ListedWeapon] = field(default_factory=dict)
    spells: dict[str, ListedSpell] = field(default_factory=dict)
    tomes: dict[str, Tome] = field(default_factory=dict)
    tables: dict[str, RandomTable] = field(default_factory=dict)
    rolls: dict[str, SavedRoll] = field(default_factory=dict)

    thresholds: Thresholds = Thresholds()
    prices: Prices = Prices()

    # All of the above as plain data. It is shared between requests, so only read it.
    contents: Contents = field(default_factory=lambda: {part: {} for part in LISTS | FIGURES})

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The names of the skills or abilities, by their `plain` form."""
        return {plain(name): name for name in self.skills | self.abilities}

    @cached_property
    def fixed_defaults(self) -> dict[str, int]:
        """Of the skills that start at the same number for everyone."""
        return {
            name: skill.default
            for name, skill in self.skills.items()
            if isinstance(skill.default, int) and {skill.marginal, skill.offline, skill.illegal} == {None}
        }

    @cached_property
    def unarmed(self) -> list[Weapon]:
        return [it.weapon for it in self.weapons.values() if self.original_name(it.skill or it.name) in UNARMED]

    @cached_property
    def tome_ids(self) -> dict[str, str]:
        """By `plain` name. An id survives renaming."""
        return {plain(row["name"]): id for id, row in self.contents["tomes"].items()}

    @cached_property
    def spell_ids(self) -> dict[str, str]:
        return {plain(row["name"]): id for id, row in self.contents["spells"].items()}

    def tome(self, id: str) -> Tome:
        return self.tomes[plain(self.contents["tomes"][id]["name"])]

    def renamed_since(self, earlier: "Rulebook", part: str) -> dict[str, str]:
        return renames(earlier.contents[part], self.contents[part])

    @cached_property
    def _presets_names(self) -> dict[str, str]:
        usual = preset(self.preset)
        return usual.renamed_since(self, "skills") | usual.renamed_since(self, "abilities")

    @cached_property
    def former_spellings(self) -> dict[str, str]:
        """The names of renamed skills, by the `plain` form of the preset's, which books and other apps still use."""
        return {plain(was): now for now, was in self._presets_names.items() if plain(was) not in self.spellings}

    @cached_property
    def former_names(self) -> tuple[tuple[str, str], ...]:
        """The same, as pairs of the preset's name as it is written and this table's."""
        return tuple((was, now) for now, was in self._presets_names.items() if plain(was) in self.former_spellings)

    def original_name(self, skill: str) -> str:
        """What the preset calls a skill, so that Climb still needs arms once it has been renamed."""
        return self._presets_names.get(skill, skill)

    def names_of(self, skill: str) -> list[str]:
        """The preset's name for a skill, and any that this table has given it."""
        return [skill, *(now for now, was in self._presets_names.items() if was == skill)]

    def present_name(self, skill: str) -> str:
        """What this table calls a skill or an ability that the rules know by the preset's name."""
        return self.former_spellings.get(plain(skill), skill)


def renames(old: dict[str, Row], new: dict[str, Row]) -> dict[str, str]:
    """The new names of one list's rows, by their old ones."""
    return {old[id]["name"]: row["name"] for id, row in new.items() if id in old and old[id]["name"] != row["name"]}


def whole_row(part: str, row: Row) -> Row:
    """With the fields that it leaves out filled in."""
    is_firearm = part == "weapons" and row.get("holds")
    usual = {"bonus": "none", "impales": "/" not in row.get("damage", "")} if is_firearm else {}  # 4D6/2D6 is shot
    whole: Row = msgspec.json.decode(msgspec.json.encode(msgspec.convert(usual | row, (LISTS | FIGURES)[part])))
    return {key: value for key, value in whole.items() if key not in WEAPON_STATE}


def row_id(name: str, taken: Container[str]) -> str:
    """One name gives one id in every campaign, whatever its alphabet, so that a file's ids hold wherever it goes."""
    return new_id(name if name.isascii() else f"{name[:80]} {zlib.crc32(plain(name).encode()):x}", taken)


def from_contents(contents: Contents, preset: str = "") -> Rulebook:
    lists = {
        part: {plain(row["name"]) if part in BY_PLAIN_NAME else row["name"]: row for row in contents[part].values()}
        for part in LISTS
    }
    return msgspec.convert(contents | lists | {"preset": preset, "contents": contents}, Rulebook)


def from_toml(text: str, preset: str = "") -> Rulebook:
    """For a file that is known to be right. A keeper's goes through `campaigns/rulebook/`, which checks it."""
    book = tomllib.loads(text)
    book["tables"] = [*book.get("tables", []), *madness_tables.of_preset(preset).values()]
    contents: Contents = {part: whole_row(part, book.get(part, {})) for part in FIGURES}
    for part in LISTS:
        rows = contents[part] = {}
        for row in book.get(part, []):
            rows[row_id(row["name"], rows)] = whole_row(part, row)
    return from_contents(contents, preset)


@cache
def preset(name: str) -> Rulebook:
    """One of the files in `rules/rulebooks/`. Campaigns store the ids of its rows, so a row there keeps its name."""
    text = (
        files("rules").joinpath("rulebooks", f"{name}.toml").read_text("utf-8") if name else ""
    )  # a game may have none
    return from_toml(text, name)
