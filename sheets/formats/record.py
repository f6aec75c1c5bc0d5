"""A character as another format has it: in its own scale, and with its own names for things."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.sheet import Spell, plain
from sheets.fields import LONGEST_NAME
from sheets.formats.reading import Doubt, Quote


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
    gear: list[str] = field(default_factory=list)
    description: str = ""
    private: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    sources: dict[str, Quote] = field(default_factory=dict)  # the line of each figure, skill and attack
    misprinted: set[str] = field(default_factory=set)  # the figures that have a label and no value
    portrait: bytes | None = None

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

    def fitted(self, what: str, text: str, length: int = LONGEST_NAME) -> str:
        line = " ".join(text.split())
        if len(line) <= length:
            return line
        self.set_aside(what, text, "was too long to keep whole")
        return line[: length - 1] + "…"

    def row_name(self, what: str, name: str, taken: Container[str]) -> str:
        """A sheet's rows merge by name, so a second knife is `Knife 2`. `taken` holds plain names."""
        unique = stem = self.fitted(f"The name of {what}", name) or "Unnamed"
        number = 1
        while plain(unique) in taken:
            number += 1
            unique = f"{stem[: LONGEST_NAME - 4]} {number}"
        return unique

    def within(self, what: str, figure: int, least: int, most: int) -> int:
        held = max(least, min(most, figure))
        if held != figure:
            self.notes.append(f"{what} {figure} became {held}, the nearest that this sheet can hold.")
        return held
