"""The tables of known.toml."""

import re
import tomllib
from importlib.resources import files

from rules.core.refusal import Refusal
from rules.core.world import World

KNOWN = tomllib.loads(files("sheets.formats").joinpath("known.toml").read_text("utf-8"))


def takes_dots(world: World) -> bool:
    return bool(world.ruleset.new_sheet("", world).attributes)


def refuse_other_games(text: str, world: World, *, only_always: bool = False) -> None:
    for other in KNOWN["other"]:
        if (other.get("always") or not only_always) and not (other.get("dots") and takes_dots(world)):
            found = sum(bool(re.search(sign, text, re.I | re.M)) for sign in other["signs"])
            if found >= other.get("needs", 1):
                raise Refusal(other["refusal"])
