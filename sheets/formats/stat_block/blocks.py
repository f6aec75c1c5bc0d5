"""Gathering runs of figures into blocks, and giving each character of a block its column."""

import re
from collections import Counter
from dataclasses import dataclass

from rules.core.sheet import CHARACTERISTICS
from sheets.formats.damage import take_average
from sheets.formats.reading import check_count
from sheets.formats.record import Record
from sheets.formats.stat_block.cells import Cell, short_row
from sheets.formats.stat_block.page import Page
from sheets.formats.stat_block.runs import Run, runs

SPIRIT = {"int", "pow"}  # all that one has
NEAR = 60  # letters, such as a page's header, that may interrupt a block's figures
SENTENCE_GOES_ON = re.compile(r"\)?,? [a-z]{2}")
MORE_FIGURES = re.compile(r"\b(?:HP|MP|SAN|POW|EDU|(?i:hit points))\W{0,3}\d")
UNKNOWN_FIGURE = re.compile(r"[ \t,;]+[A-Z]{2,4}:? ?\d{1,3}[ \t,;]+")
SIGN_OF_PROSE = re.compile(r"[%:]|\([^)]*$")


@dataclass
class Block(Run):
    count: int = 1  # of characters
    rolled: bool = False

    def take(self, run: Run) -> None:
        self.labels = run.labels | self.labels | {key: run.labels[key] for key in run.cells}
        for member, same in zip(self.members, run.members, strict=False):  # a table in two parts
            member.others.extend(same.others)
        self.cells, self.end = self.cells | run.cells, run.end


def blocks(page: Page) -> tuple[list[Block], list[Run]]:
    """And the stray figures, such as a `Move 8` further down, which belong to whichever block they stand in."""
    found: list[Block] = []
    strays: list[Run] = []
    for run in runs(page):
        if found and _continues(page, found[-1], run):
            found[-1].take(run)
        elif _opens_block(page, run):
            found.append(Block(run.start, run.end, run.cells, run.labels, run.members))
            check_count(len(found))
        elif _stands_alone(page, run) and not run.members:
            strays.append(run)
    for block in found:
        settle(page, block)
    return found, strays


def _continues(page: Page, block: Block, run: Run) -> bool:
    others = run.members and [each.name for each in run.members] != [each.name for each in block.members]
    if run.start - block.end > NEAR or others or block.cells.keys() & run.cells.keys():
        return False
    gap = page.text[block.end : run.start]
    # HP comes after a block's characteristics, so a new name with more characteristics starts another block.
    someone_else = "hp" in block.cells and re.search(r"\n\w", gap) and _opens_block(page, run)
    belongs = not SIGN_OF_PROSE.search(gap) and (len(run.cells) > 1 or _stands_alone(page, run))
    return not someone_else and (belongs or bool(UNKNOWN_FIGURE.fullmatch(gap)))


def _opens_block(page: Page, run: Run) -> bool:
    """A door's `STR 20, SIZ 30` in a sentence is not a character."""
    count = len(run.characteristics)
    if count >= (2 if run.members else 4):
        return True
    enough = count == 3 or run.cells.keys() == SPIRIT or MORE_FIGURES.search(page.text, run.start, run.end + NEAR)
    before = page.text[max(0, run.start - 2) : run.start]
    set_off = page.starts_line(run.start) or before in (": ", ". ") or before.endswith("\t")
    return set_off and count > 1 and bool(enough) and not SENTENCE_GOES_ON.match(page.text, run.end)


def _stands_alone(page: Page, run: Run) -> bool:
    """`Move 8` on a line of its own, and not `drains 1D6 POW 2 rounds later`."""
    first_label_end = min(run.labels.values())[1]
    before = page.text[max(0, run.start - 2) : run.start]
    set_off = page.starts_line(run.start) or before == ". " or "\t" in before or page.text[first_label_end] == ":"
    in_a_sentence = run.characteristics and SENTENCE_GOES_ON.match(page.text, run.end)
    return (set_off or (before == ": " and len(run.cells) > 1 and not run.characteristics)) and not in_a_sentence


def settle(page: Page, block: Block, stray: Run | None = None) -> None:
    """Reduce each label to one cell per character, and mark those as understood. A stray run only fills gaps."""
    run = stray or block
    block.rolled |= any(cell.roll for key in run.characteristics for cell in run.cells[key])
    plain = {key: cells if run.members else _without_echoes(page, cells) for key, cells in run.cells.items()}
    if not stray:
        counts = Counter(len(plain[key]) for key in CHARACTERISTICS if key in plain)
        block.count, block.cells = counts.most_common(1)[0][0], {}
    for key, cells in plain.items():
        if len(cells) == 1 and (key not in CHARACTERISTICS or cells[0].number is None):
            cells = cells * block.count
        if len(cells) != block.count > 1 and key in CHARACTERISTICS and not stray:
            raise short_row(page.line(cells[0].start).number, len(cells), block.count)
        if len(cells) >= block.count and key not in block.cells:
            block.cells[key] = cells[: block.count]
            for span in run.labels[key], *((cell.start, cell.end) for cell in block.cells[key]):
                page.claim(*span)


def _without_echoes(page: Page, cells: list[Cell]) -> list[Cell]:
    """Drop cells that restate a figure: a roll beside its average, the half and fifth in `50 25 10`, or `12 60%`."""
    figures = [cell for cell in cells if not cell.roll]
    if len(figures) < len(cells):
        return figures if any(cell.number is not None for cell in figures) else [c for c in cells if c.roll][:1]
    first, *rest = (cell.number for cell in cells)
    percent = page.text[cells[-1].end - 1] == "%"
    if first and (rest == [first // 2, first // 5] or (percent and rest == [first * 5])):
        page.claim(cells[0].end, cells[-1].end)
        return cells[:1]
    return cells


def fill(page: Page, record: Record, block: Block, column: int) -> None:
    for key, (start, _) in block.labels.items():
        record.sources[key] = (line.members[column] if (line := page.line(start)).members else line).quote
    record.misprinted = block.labels.keys() - block.cells.keys() - ({"san"} if record.san_loss else set())
    for key, cells in block.cells.items():
        cell = cells[column]
        record.notes += ["Where a range is given, its lower end was taken."] * cell.ranged
        if key == "db":
            record.damage_bonus = cell.bonus
        elif cell.roll:
            take_average(record, key, cell.roll)
        elif cell.number is not None:
            record.figures[key] = cell.number
        if key == "hp" and key in record.figures and "max_hp" not in block.cells:
            record.figures["max_hp"] = record.figures[key] if cell.second is None else cell.second
