"""Pasted text, tidied, and a tally of which parts have been understood. The rest is kept for the keeper."""

import re
import unicodedata
from bisect import bisect_right
from itertools import groupby

from sheets.formats.node import storable

SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("¹²³⁴⁵⁶⁷⁸⁹⁰†‡", "*")  # footnotes, which would otherwise become digits
    | dict.fromkeys("\u200b\u2060\ufeff\xad", "")
    | dict.fromkeys("|•·●▪■◦", "\t")
    | {"½": "1/2", "⁄": "/", "×": "x", "、": ","}
)
# Markdown's and wikis' emphasis, headings, bullets and rules.
MARKUP = re.compile(r"\*\*+|__+|'''?|==+|\.{3,}|</?[biu]>|^(?:#+ |>+ ?|[-*+] (?=[^\W\d]|\.\d)|[-:=\s]{3,}+$)")
BROKEN_WORD = re.compile(r"[^\W\d]{2}-$")
QUOTED = re.compile(r"“[^“”\n]{1,200}”")

Span = tuple[int, int]


def tidy(line: str) -> str:
    line = unicodedata.normalize("NFKC", re.sub("\xad$", "-", line.rstrip()).translate(SIGNS))
    line = MARKUP.sub(lambda match: " " if match[0][0] == "." else "", line.strip())
    line = re.sub(r"^[*_]([^*_]+)[*_]$", r"(\1)", line)  # a line in italics is a subtitle
    return re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", line).strip()


class Page:
    """Blank lines are left out, since PDFs and forums add and lose them at will."""

    def __init__(self, text: str) -> None:
        pieces: list[str] = []
        self.starts: list[int] = []
        self.numbers: list[int] = []
        length = 0
        for number, line in enumerate(map(tidy, storable(text.replace("\f", " ")).split("\n")), 1):
            if not line:
                continue
            if pieces and line[0].isalpha() and BROKEN_WORD.search(pieces[-1][-4:]):
                cut = 2 if line[0].islower() or pieces[-1][-2].isupper() else 1  # Smith-Jones keeps its hyphen
                pieces[-1], length = pieces[-1][:-cut], length - cut
            self.starts.append(length)
            self.numbers.append(number)
            pieces.append(line + "\n")
            length += len(line) + 1
        self.source = "".join(pieces)
        # Nothing in quotation marks is a label or a figure, so our writer can quote any name.
        self.text = QUOTED.sub(lambda match: "Q" * len(match[0]), self.source)
        self.understood = bytearray(length)

    def line(self, position: int) -> int:
        return self.numbers[max(0, bisect_right(self.starts, position) - 1)]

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

    def take(self, start: int, end: int) -> str:
        self.claim(start, end)
        return self.words(start, end)

    def unclaimed(self, start: int, end: int) -> str:
        """That stretch, with line breaks in place of what has been understood."""
        letters = zip(self.text[start:end], self.understood[start:end], strict=True)
        return "".join("\n" if claimed else letter for letter, claimed in letters)

    def left_over(self, start: int, end: int) -> tuple[list[int], str]:
        """The lines that hold anything not understood. They are given whole, so that they still make sense."""
        lines = [span for span in self.lines(start, end) if re.search(r"[^\W_]", self.unclaimed(*span))]
        return [self.line(first) for first, _ in lines], "\n".join(self.source[first:last] for first, last in lines)


def named(numbers: list[int]) -> str:
    """`line 4`, or `lines 4, 7-9`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return f"line{'s' if numbers[1:] else ''} {', '.join(spans[:20])}{' and more' if spans[20:] else ''}"
