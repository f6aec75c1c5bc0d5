"""Random tables: reading one from lines of text, and rolling on it."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.sheet import plain

MOST_ROWS = 1000  # the sides of the largest die
LONGEST_ROW = 500

FACES = r"([0-9]{1,4})(?: ?[-–—−] ?([0-9]{1,4}))?"
SEPARATOR = r"\s*(?:[.):|](?![0-9])|[,;](?![0-9]{3}))\s*|\s+(?:[-–—]\s+)?"  # but 1.5 and 1,000 are numbers
NUMBERED = re.compile(rf"{FACES}(?:{SEPARATOR})(\S.*)")
HEADING = re.compile(r"(?i)(roll|die|dice|[0-9]?d([0-9]+|%))\b")  # of the columns, as in "D6  Omen"
RULE = re.compile(r"[-|: ]*")  # an empty line, or the one under a Markdown table's heading
COLUMNS = re.compile(r"[\t|]")
COUNT = re.compile(r"[0-9]+ \w")  # as in "2 ghouls", which may be no face


class Line(NamedTuple):
    number: int
    whole: str
    low: int | None = None
    high: int = 0
    text: str = ""


def _line(number: int, written: str) -> Line:
    whole = re.sub(r"^[-*•]\s+", "", written.strip().strip("|").strip())
    if not (match := NUMBERED.fullmatch(whole)):
        return Line(number, whole)
    low, high = (100 if face == "00" else int(face) for face in (match[1], match[2] or match[1]))
    return Line(number, whole, low, high, match[3])


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A page breaks a long result into lines. One in lower case goes on with the numbered sentence above it."""
    whole: list[Line] = []
    for line in lines:
        if whole and whole[-1].text[:1].isupper() and line.whole[:1].islower():
            above = whole.pop()
            line = above._replace(whole=f"{above.whole} {line.whole}", text=f"{above.text} {line.whole}")
        whole.append(line)
    return whole


def _are_faces(lines: list[Line]) -> bool:
    """Whether they run on from 1, in a way that a list of so many monsters would not."""
    run_on = lines[0].low == 1 and all(line.low == above.high + 1 for above, line in pairwise(lines))
    return run_on and len(lines) > 1 and not all(COUNT.match(line.whole) for line in lines)


def _are_counts(lines: list[Line]) -> bool:
    """Whether only some have a number, and each of those reads as so many of something."""
    numbered = [line for line in lines if line.low is not None]
    return len(numbered) < len(lines) and all(COUNT.match(line.whole) for line in numbered)


def _is_heading(first: Line, rest: list[Line], under_first: str) -> bool:
    """It names a die, is ruled off as in Markdown, or stands over numbered lines."""
    second = rest[0]
    names_a_die = second.low == 1 and HEADING.match(first.whole) and not _are_counts(rest)
    ruled_off = RULE.fullmatch(under_first) and {"|", "-"} <= set(under_first)
    over_numbers = (second.low and COLUMNS.search(first.whole)) or _are_faces(rest)
    return bool(names_a_die or (first.low is None and (ruled_off or over_numbers)))


def from_lines(text: str) -> list[str]:
    """One row for each side of the die. Leading numbers are faces if the first is 1, and else part of the text."""
    if text.count("\n") > 3 * MOST_ROWS:
        raise Refusal(f"A table has at most {MOST_ROWS:,} rows.")
    written = [line.strip() for line in text.splitlines()]
    lines = _unwrapped([_line(number, line) for number, line in enumerate(written, 1) if not RULE.fullmatch(line)])
    if len(lines) > 1 and _is_heading(lines[0], lines[1:], written[lines[0].number]):
        del lines[0]
    has_ranges = all(line.low for line in lines) and any(line.low != line.high for line in lines)
    if _are_counts(lines) or not (has_ranges or (lines and lines[0].low == 1)):
        return [line.whole for line in lines]
    rows: list[str] = []
    for line in lines:
        if line.low is None:
            rows.append(line.whole)
        elif line.low != len(rows) + 1:
            raise Refusal(f"Line {line.number} of the table starts at {line.low}, but {len(rows) + 1} comes next.")
        elif not line.low <= line.high <= MOST_ROWS:
            raise Refusal(f"Line {line.number} of the table must end between {line.low} and {MOST_ROWS:,}.")
        else:
            rows += [line.text] * (line.high - line.low + 1)
    return rows


def with_faces(rows: Sequence[str]) -> list[tuple[str, str]]:
    """Each result, after its faces: `4`, or `1-3`."""
    found, low = [], 1
    for text, same in groupby(rows):
        high = low + len(list(same)) - 1
        found.append((f"{low}-{high}" if high > low else str(low), text))
        low = high + 1
    return found


def as_lines(rows: Sequence[str]) -> str:
    """For editing. They are numbered only if they must be, since numbers get in the way of adding a line."""
    results = with_faces(rows)
    are_plain = len(results) == len(rows) and all(row[0].isalpha() for row in rows)
    return "\n".join(" ".join((text if are_plain else f"{faces}. {text}").split()) for faces, text in results)


def roll_on(play: Play, *, table: str) -> None:
    if not (found := play.world.rulebook.tables.get(plain(table))):
        raise Refusal(f"The rulebook has no table called “{table}”.", "table")
    face = play.throw(len(found.rows), found.name)
    play.announce("dice.on_table", sides=len(found.rows), face=face, text=found.rows[face - 1])
    play.result.update(label=found.name, total=face, text=found.rows[face - 1])
