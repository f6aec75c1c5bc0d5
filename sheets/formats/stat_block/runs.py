"""Finding the runs of figures in a page: `STR 12 CON 14`, or a table with those labels across its top."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from sheets.formats.reading import check_count
from sheets.formats.stat_block.cells import LABEL, Cell, cell_at
from sheets.formats.stat_block.page import Page, Span

AFTER_LABEL = re.compile(r"""["']?(?: ?[:=]|[,;](?! ))?\s?(?:\* (?=\d))?["']?""")
BETWEEN_CELLS = re.compile(r"""[ \t]|[,;](?! )|\n""")
BETWEEN_LABELS = re.compile(r"""[\s,;.:/*)"']{0,6}""")
WORD = re.compile(r"""[^\s,;"]+""")
MISPRINT = re.compile(r"(?!and |or |vs)\S{1,12}")
NAME_COLUMN = re.compile(r"(?i)(?:\W*(?:name|npc|character|no))?\W*")
FEWEST_COLUMNS = 3


@dataclass
class Run:
    start: int
    end: int
    cells: dict[str, list[Cell]] = field(default_factory=dict)  # by label: one, or one for each character
    labels: dict[str, Span] = field(default_factory=dict)
    names: list[Span] = field(default_factory=list)  # of a table's rows

    @property
    def characteristics(self) -> set[str]:
        return self.cells.keys() & CHARACTERISTICS


def runs(page: Page) -> Iterator[Run]:
    position = 0
    while label := LABEL.search(page.text, position):
        run = _table(page, label) or _pairs(page, label)
        position = max(label.end(), run.end)
        if run.cells:
            yield run


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _pairs(page: Page, first: re.Match[str]) -> Run:
    run, text = Run(first.start(), first.end()), page.text
    label: re.Match[str] | None = first
    while label and (key := str(label.lastgroup)) not in run.labels:
        cells, end = _cells(text, _skip(AFTER_LABEL, text, label.end()), key)
        run.labels[key] = label.span()
        if cells:
            run.cells[key], run.end = cells, end
        elif label[0].isupper() and not LABEL.match(text, end):  # `STR 1O CON 12` goes on past its misprint
            end = _skip(MISPRINT, text, end)
        elif not run.cells:
            break
        label = LABEL.match(text, _skip(BETWEEN_LABELS, text, end))
    return run


def _cells(text: str, position: int, key: str) -> tuple[list[Cell], int]:
    """The cells after a label, and their end. Those after the last line break count only if a label follows them."""
    cells: list[Cell] = []
    end = position
    sure: tuple[int, int] | None = None
    while found := cell_at(text, position, key):
        cells.append(found[0])
        end = found[1]
        position = _skip(BETWEEN_CELLS, text, end)
        if text[end:position] == "\n":
            sure = len(cells), end
    if sure and not LABEL.match(text, position):
        return cells[: sure[0]], sure[1]
    return cells, end


def _table(page: Page, first: re.Match[str]) -> Run | None:
    text, run = page.text, Run(first.start(), first.end())
    label: re.Match[str] | None = first
    while label and str(label.lastgroup) not in run.labels:
        run.labels[str(label.lastgroup)], run.end = label.span(), label.end()
        label = LABEL.match(text, _skip(BETWEEN_LABELS, text, label.end()))
    if len(run.labels) < (2 if page.starts_line(run.start) else FEWEST_COLUMNS):
        return None
    keys = list(run.labels)
    header_end = text.find("\n", run.end)
    if "\n" in text[run.start : run.end] or (cell_at(text, run.end + 1, keys[0]) and header_end > run.end):
        return _one_row(page, run)
    if header_end - run.end > 100:
        return None
    # Columns that we do not know stay unclaimed, and so do their cells.
    unknown = len(WORD.findall(text, run.end, header_end))
    before = text[max(0, run.start - 40) : run.start].rpartition("\n")[2]
    if unknown and not NAME_COLUMN.fullmatch(before):
        return None  # with unknown columns on both sides, we cannot tell where ours begin
    while (end := text.find("\n", header_end + 1)) > 0 and (row := _row(page, header_end + 1, end, keys, unknown)):
        run.names.append((header_end + 1, row[0].start))
        check_count(len(run.names))
        for key, cell in zip(keys, row, strict=False):
            run.cells.setdefault(key, []).append(cell)
        run.end = header_end = end
    return run if run.cells else None


def _one_row(page: Page, run: Run) -> Run | None:
    """A table that lost its lines: all the labels, and then all the figures."""
    for key in run.labels:
        if not (found := cell_at(page.text, _skip(BETWEEN_CELLS, page.text, run.end), key)):
            if len(run.cells) > 1:
                raise _short_row(page, run.end, len(run.cells), len(run.labels))
            return None
        run.cells[key], run.end = [found[0]], found[1]
    return run


def _row(page: Page, start: int, end: int, keys: list[str], unknown: int) -> list[Cell]:
    """The cells of a table row, after its name. The name may end in a number, as `Thug 2`."""
    text = page.text
    stretch: list[Cell] = []
    fewest = min(FEWEST_COLUMNS, len(keys))
    position = start
    while word := WORD.search(text, position, end):
        found = cell_at(text, word.start(), "") or cell_at(text, word.start(), "db")
        if not found and (len(stretch) >= fewest or (LABEL.fullmatch(word[0]) and position == start)):
            break
        stretch, position = ([*stretch[:99], found[0]], found[1]) if found else ([], word.end())
    spare = len(stretch) - len(keys)
    if len(stretch) < fewest or (spare < 0 and re.search("[:%]", text[start:end])):
        return []
    if not 0 <= spare <= unknown + 1:
        raise _short_row(page, start, len(stretch), len(keys))
    # If a word in an unknown column ended the cells, any extra figure is the number in the name (`Thug 2`).
    numbered = spare > (0 if word else unknown)
    cells = [cell_at(text, cell.start, key) for key, cell in zip(keys, stretch[numbered:], strict=False)]
    if not all(cells):
        raise Refusal(f"Line {page.line(start)} has a figure that does not suit its column.")
    return [found[0] for found in cells if found]


def _short_row(page: Page, position: int, figures: int, columns: int) -> Refusal:
    return Refusal(
        f"Line {page.line(position)} has {figures} figures for the table's {columns} columns. "
        "Give each column one, with a dash where there is none."
    )
