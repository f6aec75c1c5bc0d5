"""Finding the runs of figures in a page: `STR 12 CON 14`, or for several characters `STR 12 9 CON 14 11`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.core.sheet import CHARACTERISTICS
from sheets.formats.stat_block.cells import FEWEST, LABEL, Cell, cell_at, short_row
from sheets.formats.stat_block.lines import Member
from sheets.formats.stat_block.page import Page, Span

AFTER_LABEL = re.compile(r"""["']?(?: ?[:=]|[,;](?! ))?\s?(?:\* (?=\d))?["']?""")
BETWEEN_CELLS = re.compile(r"""[ \t]|[,;](?! )|\n""")
BETWEEN_LABELS = re.compile(r"""[\s,;.:/*)"']{0,6}""")
MISPRINT = re.compile(r"(?!and |or |vs)[^\s)]{1,12}")


@dataclass
class Run:
    start: int
    end: int
    cells: dict[str, list[Cell]] = field(default_factory=dict)  # by label: one, or one for each character
    labels: dict[str, Span] = field(default_factory=dict)
    members: list[Member] = field(default_factory=list)  # of a table

    @property
    def characteristics(self) -> set[str]:
        return self.cells.keys() & CHARACTERISTICS


def runs(page: Page) -> Iterator[Run]:
    position = 0
    while label := LABEL.search(page.text, position):
        run = _labels_then_figures(page, label) or _pairs(page, label)
        position, run.members = max(label.end(), run.end), page.line(run.start).members
        if run.cells:
            yield run


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    return match.end() if (match := pattern.match(text, position)) else position


def _pairs(page: Page, first: re.Match[str]) -> Run:
    run, text = Run(first.start(), first.end()), page.text
    label: re.Match[str] | None = first
    while label and (key := str(label.lastgroup)) not in run.labels:
        if page.line(label.start()).members and page.line(label.start()) is not page.line(run.start):
            break
        end = _skip(AFTER_LABEL, text, label.end())
        run.labels[key] = label.span()
        if cells := _cells(text, end, key):
            run.cells[key] = cells
            end = run.end = cells[-1].stop
        elif label[0].isupper() and (run.cells or key != "san") and not LABEL.match(text, end):  # `STR 1O CON 12`
            end = _skip(MISPRINT, text, end)
        elif not run.cells:
            break
        label = LABEL.match(text, _skip(BETWEEN_LABELS, text, end))
    return run


def _cells(text: str, position: int, key: str) -> list[Cell]:
    """The cells after a label. Those after the last line break count only if a label follows them."""
    cells: list[Cell] = []
    sure = None
    while cell := cell_at(text, position, key):
        cells.append(cell)
        position = _skip(BETWEEN_CELLS, text, cell.stop)
        sure = len(cells) if text[cell.stop : position] == "\n" else sure
    return cells if LABEL.match(text, position) else cells[:sure]


def _labels_then_figures(page: Page, first: re.Match[str]) -> Run | None:
    """A table that lost its lines."""
    text, run = page.text, Run(first.start(), first.end(), labels={str(first.lastgroup): first.span()})
    while (label := LABEL.match(text, _skip(BETWEEN_LABELS, text, run.end))) and label.lastgroup not in run.labels:
        run.labels[str(label.lastgroup)], run.end = label.span(), label.end()
    if len(run.labels) < (2 if page.starts_line(run.start) else FEWEST):
        return None
    for key in run.labels:
        if not (cell := cell_at(text, _skip(BETWEEN_CELLS, text, run.end), key)):
            if len(run.cells) > 1:
                raise short_row(page.line(run.end).number, len(run.cells), len(run.labels))
            return None
        run.cells[key], run.end = [cell], cell.stop
    return run
