"""Small values that templates draw, and the wording that several pages share. `c` is a character's JSON."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from msgspec import Struct

from rules.core import clock
from sheets.fields import Json

Context = dict[str, Any]
Fact = tuple[str, Any]  # a label and its value
LEADING = ("san", "hp", "ts", "willpower")


class Figure(Struct, frozen=True):
    """A number in a sheet's head, a roster or the tracker."""

    label: str
    value: int | None
    of: int | None = None
    key: str = ""  # the name that the `adjust` action knows it by
    adjustable: bool = False
    danger: bool = False

    @property
    def leads(self) -> bool:
        """It is one of those that head a character's card on the table."""
        return self.key in LEADING

    @property
    def low(self) -> bool:
        """Half of it or more is gone."""
        return self.value is not None and self.of is not None and 2 * self.value <= self.of


class Remark(NamedTuple):
    text: str
    danger: bool = True


class Rating(NamedTuple):
    name: str
    value: int
    damage: str | None = None  # if it is an attack


@dataclass(frozen=True)
class Summary:
    """A character in a few lines, for the party's printout."""

    about: list[Any] = field(default_factory=list)
    figures: list[Fact] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)


@dataclass(frozen=True)
class Choice:
    """A line of a menu: a link, or a button that opens an action's form or posts it at once."""

    label: str
    how: str  # link, get or post
    url: str
    values: Json = field(default_factory=dict)
    help: str = ""


def dotted(*parts: Any) -> str:
    """Join the parts that are not empty."""
    return " · ".join(str(part) for part in parts if part)


def filled(facts: list[Fact]) -> list[Fact]:
    return [(label, value) for label, value in facts if value]


def time_left(end: str, now: int) -> str:
    return clock.span(clock.from_date(datetime.fromisoformat(end)) - now)


def effect_sentence(effect: Json, now: int, *, timed: bool) -> str:
    return f"{effect['text']}, {time_left(effect['ends'], now)} left." if timed else f"{effect['text']}."


def ammunition(weapon: Json) -> str:
    if weapon["dropped"] or weapon["jammed"]:
        return "dropped" if weapon["dropped"] else "jammed"
    return f"{weapon['loaded']} of {weapon['holds']}" if weapon["holds"] else ""


def field_text(value: Any) -> str:
    """A JSON value as a form's field holds it."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else ", ".join(value) if isinstance(value, list) else str(value)
