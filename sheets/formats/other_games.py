"""Saying what a text is when we cannot take it."""

import re
import tomllib
from importlib.resources import files

from rules.core.refusal import Refusal

OTHERS = tomllib.loads(files("sheets.formats").joinpath("other_games.toml").read_text("utf-8"))["other"]


def refuse(text: str, *, only_always: bool = False, takes_dots: bool = False) -> None:
    """Refuse the text if other_games.toml knows it."""
    for other in OTHERS:
        if (only_always and not other.get("always")) or (takes_dots and other.get("dots")):
            continue
        if sum(bool(re.search(sign, text, re.I | re.M)) for sign in other["signs"]) >= other.get("needs", 1):
            raise Refusal(other["refusal"])
