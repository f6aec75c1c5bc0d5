"""The labels of a stat block's figures, and what may stand after each."""

import re
from typing import NamedTuple

from sheets.formats.languages import ENGLISH, pattern

FIGURES = {key: pattern(key) for key in ENGLISH["figures"]}
FIGURES["san"] = rf"(?<!max )(?<!max\. )(?<!maximum )(?<!starting )(?:{FIGURES['san']})"
LABEL = re.compile(
    r"(?<![^\W_])(?:(?:average|avg?e?\.?|current)\s)?(?:"
    + "|".join(f"(?P<{key}>{FIGURES[key]})" for key in sorted(FIGURES, key=len, reverse=True))
    + r")(?![^\W\d])\.?(?: ?\((?:str|con|siz|int|pow|dex|app|cha|edu|san|hp|mp|wp|db|mov|idea|know)\))?\*?",
    re.I,
)

END = r"(?![\w%]|-\w|\.\d)"
NONE = r"(?P<none>(?:n/?a|none|nil|varies)\b|-{1,3}(?! ?\d*D\d|\d)|\?|\*(?= ?[^\d\s]|\n))"
DICE = r"\d{0,3}D\d{1,3}(?: ?[+-] ?\d{1,3}(?:D\d{1,3})?){0,3}"
ROLL = rf"(?P<roll>(?:\({DICE}(?: ?[x*] ?\d\d?)?\)|{DICE})(?: ?[x*] ?\d\d?)?){END}"
NUMBER = (
    r"(?P<number>\d{1,3}(?:,\d{3})(?=\s)|-?\d{1,9})(?P<range>-\d{1,4})?(?P<percent> ?%)?"
    rf"(?: ?/ ?(?P<second>\d{{1,4}})(?:/\d{{1,3}})?)?{END}"
    rf"(?P<aside>\*?(?: ?\((?!{DICE}[ x*\d]{{0,5}}\))[^()\n]{{1,40}}\))?)"
)
CELL = re.compile(rf"{ROLL}|\(?{NUMBER}|{NONE}", re.I)
BONUS = re.compile(rf"(?P<bonus>[+-]? ?\d{{0,3}}D\d{{1,2}}|[+-]?\d){END}|\+/-0|{NONE}", re.I)
SAN_LOSS = re.compile(r"\d{1,2}(?:D\d{1,3}(?:\+\d)?)? ?/ ?\d{0,2}D\d|[01]/\d\b", re.I)  # where SAN would stand
HALF_AND_FIFTH = re.compile(r"\( ?(?i:hard:? )?\d{1,3} ?%? ?(?:/ ?|[,;/]? ?(?i:extreme:? ))\d{1,3} ?%? ?\)")


class Cell(NamedTuple):
    """One printed figure: a number, a roll or a bonus. If none is set, it was a dash or the like."""

    start: int
    end: int  # of the part that is understood
    number: int | None = None
    second: int | None = None  # after a slash
    roll: str = ""
    bonus: str = ""
    ranged: bool = False


def cell_at(text: str, position: int, key: str) -> tuple[Cell, int] | None:
    """The cell, and where it stops."""
    if key == "san" and SAN_LOSS.match(text, position):
        return None
    if not (match := (BONUS if key == "db" else CELL).match(text, position)):
        return None
    if key == "db":
        return Cell(*match.span(), bonus=(match["bonus"] or "0").replace(" ", "").upper()), match.end()
    if not match["number"]:
        return Cell(*match.span(), roll=match["roll"] or ""), match.end()
    number, second = int(match["number"].replace(",", "")), int(match["second"]) if match["second"] else None
    end = match.end() if HALF_AND_FIFTH.search(match["aside"]) else match.start("aside")
    if match["second"] and key == "move":  # the second is for swimming or flying
        end = match.end("number")
    return Cell(position, end, number, second, ranged=bool(match["range"])), match.end()
