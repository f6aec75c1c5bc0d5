"""Weapons, gear and formulas name skills and traits. When one is renamed, they follow it.

`names` always gives the new names, by the `plain` form of the old ones.
"""

from typing import TypeVar

from msgspec.structs import replace

from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, plain
from rules.core.things import Stash

Holder = TypeVar("Holder", Sheet, Stash)


def renamed(name: str, names: dict[str, str]) -> str:
    """`Science (Optics)` follows `Science`."""
    family, bracket, subject = name.partition(" (")
    return names.get(plain(name)) or names.get(plain(family), family) + bracket + subject


def weapons_skill(name: str, skill: str, names: dict[str, str]) -> str:
    """A weapon with no skill of its own uses the one of its name."""
    return renamed(skill, names) if skill else names.get(plain(name), "")


def in_things(holder: Holder, names: dict[str, str]) -> Holder:
    gear = {id: replace(it, skills=tuple(renamed(name, names) for name in it.skills)) for id, it in holder.gear.items()}
    weapons = {id: replace(it, skill=weapons_skill(it.name, it.skill, names)) for id, it in holder.weapons.items()}
    return replace(holder, gear=gear, weapons=weapons)


def in_formula(text: str, names: dict[str, str]) -> str:
    terms = Formula.parse(text, figures=True).terms
    formula = Formula(tuple(term._replace(figure=names.get(plain(term.figure), term.figure)) for term in terms))
    try:
        return str(Formula.parse(str(formula), figures=True))
    except Refusal:  # a formula cannot hold every name, such as one with a digit in it
        return text
