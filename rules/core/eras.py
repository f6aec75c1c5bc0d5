"""What a preset has besides its lists: a first evening, its switches, and names for characters made by chance."""

import tomllib
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from importlib.resources import files
from random import Random
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, field

if TYPE_CHECKING:
    from rules.core.ruleset import Ruleset

GIVEN = (
    "Adaeze", "Anselm", "Bao", "Dagny", "Emeka", "Farid", "Hana", "Ilse", "Imre", "Joaquin", "Kaveh", "Leilani",
    "Marek", "Noor", "Odile", "Priya", "Rafael", "Saoirse", "Tomasz", "Wren", "Yusuf", "Zofia",
)  # fmt: skip
FAMILY = (
    "Achterberg", "Banerjee", "Castellan", "Dunmore", "Eze", "Fujita", "Galloway", "Haddad", "Ivanec", "Kowal",
    "Lindqvist", "Mbeki", "Nakamura", "Okoro", "Quist", "Reyes", "Sandoval", "Thorne", "Vasko", "Whitlock",
)  # fmt: skip
HOMES = ("The Seawall", "Old Harbor", "The Stacks", "Canal Ward", "Highside", "The Relocation Camps")


class Era(Struct, frozen=True):
    name: str  # as a new campaign's keeper is offered it
    first_evening: datetime
    first_options: dict[str, Any] = field(default_factory=dict)  # those that differ from the ruleset's
    given: tuple[str, ...] = GIVEN
    family: tuple[str, ...] = FAMILY
    homes: tuple[str, ...] = HOMES

    def random_name(self, draw: Random, taken: Iterable[str]) -> str:
        """Shares no part with a name that is `taken`, until the lists run out."""
        used = {part for name in taken for part in name.split()}
        unused = ([name for name in names if name not in used] or names for names in (self.given, self.family))
        return " ".join(map(draw.choice, unused))


@cache
def era_of(ruleset: "Ruleset", preset: str) -> Era:
    written = tomllib.loads(files("rules.core").joinpath("eras.toml").read_text("utf-8"))
    usual = {"name": ruleset.name, "first_evening": ruleset.first_evening}
    return msgspec.convert(usual | written.get(preset, {}), Era)
