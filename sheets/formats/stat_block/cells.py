"""The labels of a stat block's figures, and what may stand after each."""

import re
from typing import NamedTuple

from rules.core.refusal import Refusal
from sheets.formats.languages import ENGLISH, pattern

FEWEST = 3  # figures, that make a line a row
FIGURES = {key: pattern(key) for key in ENGLISH["figures"]}
NOT_CURRENT = r"(?<!max )(?<!max\. )(?<!maximum )(?<!starting )"
FIGURES |= {key: f"{NOT_CURRENT}(?:{FIGURES[key]})" for key in ("san", "mp")}
LABEL = re.compile(
    r"(?<![^\W_])(?:(?:average|avg?e?\.?|current)\s)?(?:"
    + "|".join(f"(?P<{key}>{FIGURES[key]})" for key in sorted(FIGURES, key=len, reverse=True))
    + r")(?![^\W\d])\.?(?: ?\([^\W\d]{1,4}\))?\*?",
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
BONUS = re.compile(rf"(?P<bonus>[+-]? ?\d{{0,3}}D\d{{1,2}}|[+-]?\d){END}|(?:\+/-|±)0|{NONE}", re.I)
SAN_LOSS = re.compile(r"\d{1,2}(?:D\d{1,3}(?:\+\d)?)? ?/ ?\d{0,2}D\d|[01]/\d\b", re.I)  # where SAN would stand
HALF_AND_FIFTH = re.compile(r"\(\d{1,3}/\d{1,3}\)")  # `markup` puts them so, however they are printed


class Cell(NamedTuple):
    """One printed figure: a number, a roll or a bonus. If none is set, it was a dash or the like."""

    start: int
    end: int  # of the part that is understood
    stop: int  # after any aside
    number: int | None = None
    second: int | None = None  # after a slash
    roll: str = ""
    bonus: str = ""
    ranged: bool = False


def short_row(number: int, figures: int, columns: int) -> Refusal:
    return Refusal(f"Line {number} has {figures} figures for {columns} columns. Put a dash where there is none.")


def cell_at(text: str, position: int, key: str) -> Cell | None:
    match = (BONUS if key == "db" else CELL).match(text, position)
    if not match or (key == "san" and SAN_LOSS.match(text, position)):
        return None
    end = stop = match.end()
    if key == "db":
        return Cell(position, end, stop, bonus=(match["bonus"] or "0").replace(" ", "").upper())
    if not match["number"]:
        return Cell(position, end, stop, roll=match["roll"] or "")
    if match["second"] and key == "move":  # the second is for swimming or flying
        end = match.end("number")
    elif not HALF_AND_FIFTH.search(match["aside"]):
        end = match.start("aside")
    number, second = int(match["number"].replace(",", "")), int(match["second"]) if match["second"] else None
    return Cell(position, end, stop, number, second, ranged=bool(match["range"]))
