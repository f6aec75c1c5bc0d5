"""What reading a file gives, and how much a file may hold."""

from dataclasses import dataclass, field
from typing import Literal

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from sheets.formats.record import Doubt, Record

MOST_BYTES = 20_000_000
MOST_TEXT = 200_000  # letters of stat blocks
LONGEST_LIST = 1200  # in JSON: a sheet's four kinds of row, all full
LONGEST_WORDS = 2000  # in JSON, of anything but prose and pictures
MOST_DEPTH = 40
MOST_VALUES = 1_000_000  # in JSON that is read at once: each takes many times its length in memory
MOST_CHARACTERS = 100


@dataclass
class Imported:
    sheet: Sheet
    kind: Literal["pc", "npc"]
    notes: list[str]  # for whoever imports, who may be a player: they quote no secret
    portrait: bytes | None = None  # as it came: not yet known to be a picture
    edition: int | None = None  # what it was read as
    in_play: bool = True
    tags: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    read_lines: set[str] = field(default_factory=set)  # those of a stat block that the sheet has all of
    record: Record | None = field(default=None, repr=False)  # what it was converted from


@dataclass
class Reading:
    format: str
    characters: list[Imported]
    notes: list[str] = field(default_factory=list)


def check_count(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Refusal(f"There are more than {MOST_CHARACTERS} characters here. Bring them in a few at a time.")


def count_values(json: str, start: int = 0) -> int:
    """Estimate the number of JSON values without parsing. Commas and brackets inside strings count too."""
    return sum(json.count(mark, start) for mark in ",[{")
