"""A character as another format has it: in its own scale, and with its own names for things."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.refusal import Refusal
from rules.core.sheet import Spell, plain
from rules.core.things import MOST_OF_A_THING
from sheets.fields import LONGEST_NAME

COUNTED = re.compile(r"(?s)(?:(\d{1,7}) ?[x×] )?(?:“([^“”]+)”|(.+?))(?:(?<! \d) \(?[x×] ?(\d{1,7})\)?)?")


class Quote(NamedTuple):
    number: int  # of the line
    text: str


@dataclass
class Doubt:
    """A sign that a character was misread."""

    text: str
    lines: list[Quote] = field(default_factory=list)
    about: str | None = None  # what a correction would change: a figure's key, `name` or `edition`
    grave: bool = False  # it is not saved unless somebody has looked


class Rating(NamedTuple):
    name: str
    value: int
    occupational: bool = False
    ticked: bool = False


@dataclass
class Attack:
    """Each text is as printed, and empty if the source does not say."""

    name: str
    chance: int | None = None
    skill: str = ""
    damage: str = ""
    adds: str = ""  # how much damage bonus it adds, if the source gives that separately: none, half or full
    range: str = ""
    shots: str = ""
    holds: str = ""
    malfunction: str = ""
    impales: bool = False
    small: bool = False
    automatic: bool = False
    notes: str = ""


@dataclass
class Record:
    place: str  # where it starts in the file
    name: str = ""
    edition: int = 7
    native: bool = False  # we wrote it, so nothing is renamed, guessed or filled in
    kind: Literal["pc", "npc"] = "npc"
    creature: bool = False
    details: dict[str, str] = field(default_factory=dict)  # age, occupation, home, pronouns
    # The characteristics, hp, max_hp, mp, san, order, disorder, move, armour, idea, know and luck.
    figures: dict[str, int] = field(default_factory=dict)
    damage_bonus: str = ""
    san_loss: str = ""
    skills: list[Rating] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    gear: list[tuple[str, int]] = field(default_factory=list)  # each name with its quantity
    description: str = ""
    private: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    sources: dict[str, Quote] = field(default_factory=dict)  # the line of each figure, skill and attack
    misprinted: set[str] = field(default_factory=set)  # the figures that have a label and no value
    row_names: set[tuple[str, str]] = field(default_factory=set)  # those taken, with their kind
    portrait: bytes | None = None

    def carry(self, words: str, quantity: int = 1) -> None:
        """`Rope`, `Rope x3` or `3x Rope`. A name in quotation marks is taken as it stands."""
        if thing := COUNTED.fullmatch(words):
            quantity = self.within("The quantity", int(thing[1] or thing[4] or quantity), 0, MOST_OF_A_THING)
            self.gear.append((thing[2] or thing[3], quantity))

    def keep_private(self, title: str, text: str) -> None:
        self.private += [f"{title}: {text}"] if text else []

    def keep_secret(self, title: str, text: str) -> None:
        if text:
            self.secret.append(f"{title}: {text}")
            self.notes.append("What only a keeper should read is in the keeper's notes.")

    def set_aside(self, what: str, text: str, why: str = "was not understood") -> None:
        """Put `text` in the keeper's notes. The import note names only `what`, since `text` may be a secret."""
        if text:
            self.secret.append(f"{what}: {text}")
            self.notes.append(f"{what} {why}, and is in the keeper's notes.")

    def parsed(self, what: str, text: str, parse: Callable[[str], object]) -> object:
        """None if the text is blank, or was set aside because it cannot be parsed."""
        try:
            return parse(text) if text else None
        except (Refusal, ValueError):
            self.set_aside(what, text)
            return None

    def fitted(self, what: str, text: str, length: int = LONGEST_NAME) -> str:
        line = " ".join(text.split())
        if len(line) <= length:
            return line
        self.set_aside(what, text, "was too long to keep whole")
        return line[: length - 1] + "…"

    def row_name(self, what: str, name: str) -> str:
        """A sheet's rows merge by name, so a second knife is `Knife 2`."""
        unique = stem = self.fitted(f"The name of {what}", name) or "Unnamed"
        number = 1
        while (what, plain(unique)) in self.row_names:
            number += 1
            unique = f"{stem[: LONGEST_NAME - 4]} {number}"
        self.row_names.add((what, plain(unique)))
        return unique

    def within(self, what: str, figure: int, least: int, most: int) -> int:
        held = max(least, min(most, figure))
        if held != figure:
            self.notes.append(f"{what} {figure} became {held}, the nearest that this sheet can hold.")
        return held
