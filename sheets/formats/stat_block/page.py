"""Lines as one text, with a tally of which parts have been understood. The rest is kept for the keeper."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from rules.core.world import World
from sheets.formats.languages import key_of
from sheets.formats.record import Quote
from sheets.formats.stat_block.lines import Line, closed_up

QUOTED = re.compile(r"“[^“”\n]{1,200}”")
WORD = re.compile(r"(?i)\b(?!and\b|or\b)_*+[^\W_]")  # but not one that only joins two entries

Span = tuple[int, int]


class Page:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.rows = [line for line in lines if line.text.strip()]
        pieces = [closed_up(line.text) + "\n" for line in self.rows]
        self.starts = [0, *accumulate(map(len, pieces))][:-1]
        self.source = "".join(pieces)
        # Nothing in quotation marks is a label or a figure, so our writer can quote any name.
        self.text = QUOTED.sub(lambda match: "Q" * len(match[0]), self.source)
        self.understood = bytearray(len(self.text))

    def line(self, position: int) -> Line:
        return self.rows[max(0, bisect_right(self.starts, position) - 1)]

    def starts_line(self, position: int) -> bool:
        return position == 0 or self.text[position - 1] == "\n"

    def lines(self, start: int, end: int) -> list[Span]:
        return [match.span() for match in re.compile(r"[^\n]+").finditer(self.text, start, end)]

    def words(self, start: int, end: int) -> str:
        """A name or phrase, on one line and without the quotation marks around it."""
        words = " ".join(self.source[start:end].split())
        return words[1:-1] if QUOTED.fullmatch(words) else words

    def claim(self, start: int, end: int) -> None:
        self.understood[start:end] = b"\1" * max(0, end - start)

    def unclaimed(self, start: int, end: int) -> str:
        """That stretch, with line breaks in place of what has been understood."""
        letters = zip(self.text[start:end], self.understood[start:end], strict=True)
        return "".join("\n" if claimed else letter for letter, claimed in letters)

    def left_over(self, start: int, end: int) -> dict[Quote, str]:
        """What was not understood, by its line. The line is whole and as printed, so that it still makes sense."""
        found = {}
        for first, last in self.lines(start, end):
            if WORD.search(rest := self.unclaimed(first, last)) and key_of(rest.strip()) != "heading":
                line, whole = self.line(first), self.starts_line(first) and self.text[last] == "\n"
                found[line.quote if whole else Quote(line.number, self.source[first:last])] = rest
            found |= dict.fromkeys(self.line(first).comments, "")
        return found

    def read_lines(self, start: int, end: int, text: str) -> set[str]:
        """Those wholly within that stretch that were wholly understood, as they stand in the page's own `text`."""
        whole = {self.line(first).number for first, _ in self.lines(start, end) if self.starts_line(first)}
        numbers = whole - {quote.number for quote in self.left_over(start, end)}
        return {line for number, line in enumerate(text.split("\n"), 1) if number in numbers}


class Body:
    """One block of a page. Its `text` has the page's positions, and nothing that was understood when it was made."""

    def __init__(self, page: Page, start: int, end: int, columns: int, world: World) -> None:
        self.words, self.claim, self.line, self.source = page.words, page.claim, page.line, page.source
        self.text, self.columns, self.world = "\n" * start + page.unclaimed(start, end), columns, world
        self.by_column: dict[str, list[int]] = {}  # chances that differ between a table's characters
