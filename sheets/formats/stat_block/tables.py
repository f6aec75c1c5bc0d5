"""The second step: tables to labelled values.

A table of skills, weapons or one character's figures becomes the lines that a book would print. A table of several
characters becomes `STR 12 9 CON 14 11`, on one line that carries its `Member`s.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from rules.core.refusal import Refusal
from sheets.formats.languages import LABELS, key_of
from sheets.formats.reading import check_count
from sheets.formats.stat_block.cells import FIGURES, LABEL, cell_at
from sheets.formats.stat_block.lines import Line, Member

Row = tuple[Line, list[str]]
RATINGS = ("total", "value", "base")  # the columns that may hold the figure, best first
LISTED = ("skills", "languages", "weapons", "spells", "gear")
OF_A_WEAPON = ("range", "shots", "holds", "malfunction")
WIDE_GAP, GAP = "  ", " "
FEWEST = 3  # figures, that make a line a row
LONGEST_ROW = 5000
NO_PART_OF_A_NAME = re.compile(r"[“”]|\(\d+%?\)")
ROLLS = r"(?i)\b(?:rolls?|averages?|avg)\b"  # over the columns of a bestiary


def unfolded(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    index = 0
    while index < len(lines):
        made, used = _table(lines, index) or ([lines[index]], 1)
        found += made
        index += used
    return found


def short_row(number: int, figures: int, columns: int) -> Refusal:
    return Refusal(f"Line {number} has {figures} figures for {columns} columns. Put a dash where there is none.")


def _table(lines: list[Line], index: int) -> tuple[list[Line], int] | None:
    """What the table that starts at that line becomes, and how many lines it had."""
    top = lines[index]
    above = key_of(lines[index - 1].text) if index else ""
    for mark in ("\t", ";", ",", WIDE_GAP, GAP):
        if mark not in top.text or len(heads := _split(top.text, mark)) < 2:
            continue
        keys, below = [key_of(head) for head in heads], (lines[at] for at in range(index + 1, len(lines)))
        if _heads_a_table(keys) and not any(map(_is_figure, (head for head in heads if not key_of(head)))):
            if rows := list(_rows(below, keys, mark)):
                heads = [""] * (len(rows[0][1]) - len(heads)) + heads
                of_figures = sum(key in FIGURES for key in keys) >= 2
                return _characters(top, heads, rows) if of_figures else list(_list(heads, rows, above)), len(rows) + 1
        elif mark != GAP and len(heads) > 2 and (not heads[0] or keys[0] in ("name", "who", "heading")):
            rows = list(_labelled_rows(below, len(heads), mark))
            if sum(key_of(cells[0]) in FIGURES for _, cells in rows) >= FEWEST and not re.search(ROLLS, top.text):
                labels, *columns = map(list, zip(["Name", *heads[1:]], *(cells for _, cells in rows), strict=True))
                return _characters(top, labels, [(top, cells) for cells in columns if any(cells)]), len(rows) + 1
    return None


def _split(text: str, mark: str) -> list[str]:
    if len(text) > LONGEST_ROW:
        return []
    if mark == GAP:
        return [word[0] for word in re.finditer(rf"(?i)(?:{LABEL.pattern})(?!\S)|\S+(?: \([^()]*\))?", text)]
    cells = re.split(" {2,}", text) if mark == WIDE_GAP else next(csv.reader([text], delimiter=mark))
    return [re.sub(r"^(\d+)\.0+$", r"\1", cell.strip()) for cell in cells]


def _heads_a_table(keys: list[str]) -> bool:
    figures = len(set(keys) & FIGURES.keys())
    rated = not {*RATINGS, "damage"}.isdisjoint(keys[1:]) or (keys[0] in LISTED and "remark" in keys)
    return figures >= FEWEST or (2 * sum(map(bool, keys)) >= len(keys) and (figures == 2 or rated))


def _is_figure(cell: str) -> bool:
    return bool(cell_at(cell, 0, "") or cell_at(cell, 0, "db"))


def _rows(lines: Iterator[Line], keys: list[str], mark: str) -> Iterator[Row]:
    """The rows under a header. They may have a name in front, which the header has no word for."""
    width, figures = 0, [at for at, key in enumerate(keys) if key in FIGURES]
    for line in lines:
        cells = _by_spaces(line, keys) if mark == GAP else _split(line.text, mark)
        count = sum(map(_is_figure, cells))
        no_row = count < min(FEWEST, len(figures)) - cells.count("") if len(figures) > 1 else not count and mark != "\t"
        another_table = not count and _heads_a_table([key_of(cell) for cell in cells] or [""])
        if len(cells) < 2 or line.level or no_row or another_table or (figures[1:] and key_of(cells[0]) in FIGURES):
            return
        width = width or len(keys) + (len(cells) > len(keys) and not _is_figure(cells[0]) and keys[0] in FIGURES)
        lacks_only_text = mark != WIDE_GAP and len(cells) > max(figures, default=0) + width - len(keys)
        fits = not any(cells[width:]) and (len(cells) >= width or lacks_only_text)
        if not fits and mark == WIDE_GAP and len(by_spaces := _by_spaces(line, keys)) == width:
            cells = by_spaces
        elif not fits and mark != WIDE_GAP and len(figures) > 1:
            raise short_row(line.number, count, len(figures))
        elif not fits:
            return
        yield line, (cells + [""] * width)[:width]


def _by_spaces(line: Line, keys: list[str]) -> list[str]:
    """A row with nothing to show its columns: a name, which may end in a number, the figures, and any more words."""
    named = keys[0] not in FIGURES
    wanted = sum(key in FIGURES or key in (*RATINGS, "part", "max") for key in keys)
    words, unknown = _split(line.text, GAP), len(keys) - named - wanted
    if not wanted or not all(keys[named : named + wanted]) or "damage" in keys:
        return []
    stretch = re.search(f"#{{{min(FEWEST, wanted)},}}", "".join("#" if _is_figure(word) else "a" for word in words))
    may_be_text = re.search("[:%]", line.text) or keys[1] not in FIGURES
    if not stretch or (len(stretch[0]) < wanted and (may_be_text or key_of(words[0]))):
        return []
    if not 0 <= (spare := len(stretch[0]) - wanted) <= unknown + 1:
        raise short_row(line.number, len(stretch[0]), wanted)
    start = stretch.start() + (spare > (0 if words[stretch.end() :] else unknown))
    rest = words[start + wanted :]
    rest = rest if len(rest) == unknown else [*[""] * unknown, " ".join(rest)][1:]
    return [" ".join(words[:start]), *words[start : start + wanted], *rest]


def _labelled_rows(lines: Iterator[Line], width: int, mark: str) -> Iterator[Row]:
    """The rows of a table that has a character in each column."""
    for line in lines:
        cells = _split(line.text, mark)
        if len(cells) != width or not cells[0] or key_of(cells[0]) in ("name", "who", "heading"):
            return
        yield line, cells


def _characters(top: Line, heads: list[str], rows: list[Row]) -> list[Line]:
    keys = [key_of(head) for head in heads]
    guess = next((at for at, cell in enumerate(rows[0][1][:2]) if not keys[at] and not _is_figure(cell)), 0)
    named = next((keys.index(key) for key in ("name", "who") if key in keys), None if keys[guess] else guess)
    figures = {at: key for at, key in enumerate(keys) if key in FIGURES and key not in keys[:at]}
    check_count(len(rows))
    rows = [row for row in rows if any(re.search(r"\d", row[1][at]) for at in figures)] or rows  # less subheadings
    members = []
    for line, cells in rows:
        if not all(cell_at(cells[at] or "-", 0, key) for at, key in figures.items()):
            raise Refusal(f"Line {line.number} has a figure that does not suit its column.")
        others = [(heads[at], cell) for at, cell in enumerate(cells) if cell and at != named and at not in figures]
        members.append(Member("" if named is None else cells[named], line.quote, others))
    # The rows may all be one character's: its total or value, and then its base, half, fifth or maximum.
    kinds = [key_of(member.name) for member in members]
    best = next((kinds.index(key) for key in RATINGS if key in kinds), None)
    if best and members[0].name and not kinds[0]:  # a spreadsheet's sum
        del rows[best], members[best]
        best = None
    own: list[str] = []
    if best is not None or not (members[0].name or members[1:]) or _is_halved([cells for _, cells in rows], figures):
        own = [f"{head}: {cell}" for head, cell in members[best or 0].others]
        rows, members = [rows[best or 0]], []
    text = "\t".join(
        f"{LABELS[key][0]} " + " ".join(row[at] or "n/a" for _, row in rows) for at, key in figures.items()
    )
    printed = "\t".join([*heads, *(cell for _, row in rows for cell in row)])
    return [Line(top.number, text, printed, members=members), *(Line(top.number, other, other) for other in own)]


def _is_halved(rows: list[list[str]], figures: dict[int, str]) -> bool:
    pairs = [(rows[0][at], rows[1][at]) for at in list(figures)[:FEWEST] if rows[1:]]
    return bool(pairs) and all(whole.isdecimal() and half == str(int(whole[:9]) // 2) for whole, half in pairs)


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


def entry(kind: str, name: str, cells: list[tuple[str, str]]) -> str:
    """A row as a book would print it, or "". `cells` are by their columns' keys."""
    given = {key: cell for key, cell in reversed(cells) if cell.strip("-")}
    rating = next((given[key] for key in (*RATINGS, "skills") if given.get(key, "")[:1].isdigit()), "")
    words = " ".join(cell for key, cell in cells if key in ("", "prose", "remark") and re.search(r"[^\W\d]{2}", cell))
    if key_of(name) in FIGURES:
        return f"{name} {rating or '-'}" + f"/{given.get('max')}" * (key_of(name) == "hp" and "max" in given)
    if kind not in LISTED:
        return ""
    quoted = f"{LABELS[kind][0]}: “{NO_PART_OF_A_NAME.sub('', name).strip(' *')}”"
    if kind in ("spells", "gear"):
        return f"{quoted}. {' '.join(given.values())}"
    chance = re.sub(r"^(\d+) ?%?(?: ?/ ?\d+%?)*", r"\1%", rating)
    if "damage" not in given:
        only_a_start = given.keys().isdisjoint(("total", "value")) and given.get("", "").isdigit()
        return f"{quoted} {chance} {words}" if chance and not only_a_start else ""
    given = {"shots": given.get("weapons", given.get("rate", "")), **given}
    figures = [f"{key} {given[key]}" for key in OF_A_WEAPON if given.get(key, "")[:1].isdigit()]
    skill = [f"skill {given['skills']}"] if given.get("skills", "0")[0].isalpha() else []
    return ", ".join([f"{quoted} {chance or '?%'}", f"damage {given['damage']}", *figures, *skill, words]).strip(", ")
