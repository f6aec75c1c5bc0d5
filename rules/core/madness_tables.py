"""The tables of bouts and afflictions, which several presets share."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def of_preset(preset: str) -> dict[tuple[str, str], dict[str, Any]]:
    """Each table as a rulebook lists it, by its kind and its trait. Empty if the preset has no disorders."""
    book = tomllib.loads(files("rules.core").joinpath("madness_tables.toml").read_text("utf-8"))
    return {
        (kind, trait): {"name": f"{kind.title()} of {word}", "rows": book[kind][trait]}
        for kind in ("bouts", "afflictions")
        for trait, word in book["presets"].get(preset, {}).items()
    }
