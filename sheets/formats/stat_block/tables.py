"""The second step: tables to labelled values.

A table of skills, weapons or one character's figures becomes the lines that a book would print. A table of several
characters becomes `STR 12 9 CON 14 11`, on one line that carries its `Member`s.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from rules.core.refusal import Refusal
from sheets.formats.languages import LABELS, key_of
from sheets.formats.reading import check_count
from sheets.formats.stat_block.cells import FEWEST, FIGURES, LABEL, cell_at, short_row
from sheets.formats.stat_block.entries import LISTED, RATINGS, entry
from sheets.formats.stat_block.lines import Line, Member

Row = tuple[Line, list[str]]
WIDE_GAP, GAP = "  ", " "
CORNER = ("name", "who", "heading")  # what stands over a column of labels
LONGEST_ROW = 5000
WORD = re.compile(rf"(?i)(?:{LABEL.pattern})(?!\S)|\S+(?: \([^()]*\))?")  # `Hit Points` is one, and so is `50 (25/10)`
BESTIARY = re.compile(r"(?i)\b(?:rolls?|averages?|avg)\b")  # its columns are not characters


def unfolded(lines: list[Line]) -> Iterator[Line]:
    index = 0
    while index < len(lines):
        made, rows = _table(lines, index) or ([lines[index]], [])
        yield from made
        index += 1 + len(rows)


def _table(lines: list[Line], index: int) -> tuple[list[Line], list[Row]] | None:
    """What the table that starts at that line becomes, and the rows that it had."""
    top = lines[index]
    for mark in ("\t", ";", ",", WIDE_GAP, GAP):
        if mark not in top.text or len(heads := _split(top.text, mark)) < 2:
            continue
        keys = [key_of(head) for head in heads]
        below = ((lines[at], _split(lines[at].text, mark)) for at in range(index + 1, len(lines)))
        if not _is_header(heads):
            has_columns = mark != GAP and len(heads) > 2 and (not heads[0] or keys[0] in CORNER)
            if has_columns and (turned := _turned(top, heads, below)):
                return turned
        elif rows := list(_rows(below, keys, mark)):
            heads = [""] * (len(rows[0][1]) - len(heads)) + heads
            if sum(key in FIGURES for key in keys) > 1:
                return _characters(top, heads, rows), rows
            return list(_list(heads, rows, key_of(lines[index - 1].text) if index else "")), rows
    return None


def _turned(top: Line, heads: list[str], below: Iterator[Row]) -> tuple[list[Line], list[Row]] | None:
    """A table with a character in each column is turned, so that each has a row."""
    rows = list(takewhile(lambda row: len(row[1]) == len(heads) and key_of(row[1][0] or "Name") not in CORNER, below))
    labels, *columns = map(list, zip(["Name", *heads[1:]], *(cells for _, cells in rows), strict=True))
    if sum(key_of(label) in FIGURES for label in labels) < FEWEST or BESTIARY.search(top.text):
        return None
    return _characters(top, labels, [(top, cells) for cells in columns if any(cells)]), rows


def _split(text: str, mark: str) -> list[str]:
    if len(text) > LONGEST_ROW:
        return []
    if mark == GAP:
        return [word[0] for word in WORD.finditer(text)]
    cells = re.split(" {2,}", text) if mark == WIDE_GAP else next(csv.reader([text], delimiter=mark))
    return [re.sub(r"^(\d+)\.0+$", r"\1", cell.strip()) for cell in cells]


def _is_figure(cell: str) -> bool:
    return bool(cell_at(cell, 0, "") or cell_at(cell, 0, "db"))


def _is_header(cells: list[str]) -> bool:
    """It has no figure of its own, and names the figures, or the ratings, that stand below it."""
    keys = [key_of(cell) for cell in cells]
    figures = len(FIGURES.keys() & keys)
    rated = not {*RATINGS, "damage", "quantity"}.isdisjoint(keys[1:]) or (keys[0] in LISTED and "remark" in keys)
    named = figures >= FEWEST or (2 * keys.count("") <= len(keys) and (figures == 2 or rated))
    return named and not any(_is_figure(cell) for cell, key in zip(cells, keys, strict=True) if not key)


def _rows(below: Iterator[Row], keys: list[str], mark: str) -> Iterator[Row]:
    """The rows under a header. They may have a name in front, which the header has no word for."""
    width, figures = 0, [at for at, key in enumerate(keys) if key in FIGURES]
    of_characters = len(figures) > 1
    for line, split in below:
        cells = _by_spaces(line, keys) if mark == GAP else split
        count = sum(map(_is_figure, cells))
        needed = min(FEWEST, len(figures)) - cells.count("") if of_characters else mark != "\t"
        if len(cells) < 2 or line.level or count < needed:
            return
        if (not count and _is_header(cells)) or (of_characters and key_of(cells[0]) in FIGURES):  # another table
            return
        width = width or len(keys) + (len(cells) > len(keys) and not _is_figure(cells[0]) and keys[0] in FIGURES)
        has_its_figures = mark != WIDE_GAP and len(cells) > max(figures, default=0) + width - len(keys)
        if any(cells[width:]) or not (len(cells) >= width or has_its_figures):
            if of_characters and mark != WIDE_GAP:
                raise short_row(line.number, count, len(figures))
            if mark != WIDE_GAP or len(cells := _by_spaces(line, keys)) != width:
                return
        yield line, (cells + [""] * width)[:width]


def _by_spaces(line: Line, keys: list[str]) -> list[str]:
    """A row with nothing to show its columns: a name, which may end in a number, the figures, and any more words."""
    named = keys[0] not in FIGURES
    wanted = sum(key in FIGURES or key in (*RATINGS, "part", "max") for key in keys)
    if not wanted or not all(keys[named : named + wanted]) or "damage" in keys:
        return []
    words, other_columns = _split(line.text, GAP), len(keys) - named - wanted
    shape = "".join("#" if _is_figure(word) else "a" for word in words)
    figures = re.search("#" * min(FEWEST, wanted) + "+", shape)
    may_be_prose = re.search("[:%]", line.text) or keys[1] not in FIGURES
    if not figures or (len(figures[0]) < wanted and (may_be_prose or key_of(words[0]))):
        return []
    if not 0 <= (spare := len(figures[0]) - wanted) <= other_columns + 1:
        raise short_row(line.number, len(figures[0]), wanted)
    name_ends_in_one = spare > (0 if words[figures.end() :] else other_columns)
    start = figures.start() + name_ends_in_one
    if len(rest := words[start + wanted :]) != other_columns:  # all that is left goes in the last column
        rest = [*[""] * other_columns, " ".join(rest)][1:]
    return [" ".join(words[:start]), *words[start : start + wanted], *rest]


def _characters(top: Line, heads: list[str], rows: list[Row]) -> list[Line]:
    check_count(len(rows))
    keys = [key_of(head) for head in heads]
    figures = {at: key for at, key in enumerate(keys) if key in FIGURES and key not in keys[:at]}
    rows = [row for row in rows if any(re.search(r"\d", row[1][at]) for at in figures)] or rows  # less subheadings
    unheaded = next((at for at, cell in enumerate(rows[0][1][:2]) if not keys[at] and not _is_figure(cell)), 0)
    named = [keys.index(key) for key in ("name", "who") if key in keys][:1] or [unheaded] * (not keys[unheaded])
    named += [at for at, key in enumerate(keys) if key == "surname"]
    members = []
    for line, cells in rows:
        if not all(cell_at(cells[at] or "-", 0, key) for at, key in figures.items()):
            raise Refusal(f"Line {line.number} has a figure that does not suit its column.")
        others = [(heads[at], cell) for at, cell in enumerate(cells) if cell and at not in (*named, *figures)]
        name = " ".join(cells[at] for at in named).strip()
        members.append(Member(name, line.quote, others, {key: cells[at] or "n/a" for at, key in figures.items()}))
    if members[1:] and key_of(members[-1].name) == "total" and members[0].name and not key_of(members[0].name):
        members.pop()  # a spreadsheet's sum
    only = _only_character(members)
    counted = [only] if only else members
    text = "\t".join(" ".join([LABELS[key][0], *(each.figures[key] for each in counted)]) for key in figures.values())
    printed = "\t".join([*heads, *(cell for _, cells in rows for cell in cells)])
    own = [Line(top.number, other, other) for other in map(": ".join, only.others if only else [])]
    comments = [comment for line in (top, *(line for line, _ in rows)) for comment in line.comments]
    return [Line(top.number, text, printed, members=[] if only else members, comments=comments), *own]


def _only_character(members: list[Member]) -> Member | None:
    """The row that counts, if all are one character's: its total or value, and then its base, half or fifth."""
    first, *others = members
    pairs = zip(first.figures.values(), others[0].figures.values(), strict=True) if others else ()
    halved = all(whole.isdecimal() and half == str(int(whole[:9]) // 2) for whole, half in list(pairs)[:FEWEST])
    rated = (member for key in RATINGS for member in members if key_of(member.name) == key)
    return next(rated, first if halved and (others or not first.name) else None)


def _list(heads: list[str], rows: list[Row], above: str) -> Iterator[Line]:
    """`above` is what the line above the table means. The same columns may stand twice, side by side."""
    width = heads.index(heads[0], 1) if heads[0] and heads[0] in heads[1:] else len(heads)
    keys = [key_of(head) for head in heads[:width]]
    first = next((at for at, key in enumerate(keys) if key in (*LISTED, "name")), 0)
    kind = "weapons" if "damage" in keys else keys[first] if keys[first] in LISTED else above
    for line, cells in rows:
        for start in range(0, len(cells) - first, width):
            name, rest = cells[start + first], list(zip(keys, cells[start:], strict=False))[first + 1 :]
            if name:
                yield replace(line, text=entry(kind, name, rest) or "\t".join(cells[start : start + width]))
