"""Turning the site's HTML into Discord's messages. Only headings and `<b>` become markup, and all words are escaped."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import groupby

LONGEST = 2000  # Discord's limit on a message's content
MOST_MESSAGES = 10
THE_REST = "\n… The rest is on the site."
PIECE = re.compile(r".{1,900}(?: |$)|.{900}")  # it fits in a message even if each character is escaped

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BOLD = {"b", *HEADINGS}
BLOCKS = {"p", "div", "br", "hr", "li", "tr", "pre", "summary", "blockquote", *HEADINGS}

# Styles, masked links, <mentions>, addresses and :emoji: anywhere; and what starts a quotation, heading or list.
MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?=//|[\w+-]+:)|^[>#+-]")
SPARE_DOT = re.compile(r" ?·(?= ·|$)")  # before an empty part of a line
NUMBERED = re.compile(r"^(\d+)\.(?= |$)")

Run = tuple[bool, str]  # whether it is bold, and its words


def escaped(words: str) -> str:
    return NUMBERED.sub(r"\1\\.", MARKUP.sub(r"\\\g<0>", words))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[Run]] = [[]]
        self.bold = self.as_typed = self.at_bullet = False
        self.address = ""  # of the link that is open
        self.numbers: list[int | None] = []  # for each open list, its next item's

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in BLOCKS and not self.at_bullet:
            self.lines.append([])
        self.bold |= tag in BOLD
        self.as_typed |= tag == "pre" or given.get("class") == "as-typed"
        if tag in ("ol", "ul"):
            self.numbers.append(int(given.get("start", 1)) if tag == "ol" else None)
        elif tag == "li":
            number = self.numbers[-1]
            self.numbers[-1] = None if number is None else number + 1
            self._add("• " if number is None else f"{number}. ")
            self.at_bullet = True
        elif tag in ("td", "th", "small") and self.lines[-1]:
            self._add(" · ")
        elif tag == "span" and given.get("class") == "die":
            self._add(f"{given.get('title', '')} ")
        elif tag == "a" and given.get("href", "").startswith("http"):
            self.address = given["href"]

    def handle_endtag(self, tag: str) -> None:
        if tag == "a" and self.address:
            self._add(f" ({self.address})")
            self.address = ""
        elif tag in ("ol", "ul"):
            self.numbers.pop()
        elif tag == "small" and self.lines[-1]:
            self._add(self.lines[-1].pop()[1].removesuffix(","))  # on a page, more would follow it
        elif tag == "span":
            self._add(" ")  # pages space these out by their style, as with a pool's dice
        self.bold &= tag not in BOLD
        if tag in BLOCKS:
            self.as_typed = self.at_bullet = False
            self.lines.append([])

    def handle_data(self, data: str) -> None:
        first, *others = data.split("\n") if self.as_typed else [data]
        self._add(first)
        for line in others:
            self.lines.append([])
            self._add(line)

    def _add(self, words: str) -> None:
        self.at_bullet &= not words.strip()
        if words.strip() or self.lines[-1]:
            self.lines[-1].append((self.bold, words))


def _pieces(html: str) -> Iterator[str]:
    """Each can start a message, and begins with what parts it from the one before."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    for line in reader.lines:
        gap = "\n"
        for bold, runs in groupby(line, lambda run: run[0]):
            words = " ".join("".join(words for _, words in runs).split())
            for piece in PIECE.findall(SPARE_DOT.sub("", words)):
                safe = escaped(piece.strip())
                yield gap + (f"**{safe}**" if bold else safe)
                gap = " "


def _length(text: str) -> int:
    """In UTF-16, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def contents(html: str) -> list[str]:
    found: list[str] = []
    for piece in _pieces(html):
        if found and _length(found[-1] + piece + THE_REST) <= LONGEST:
            found[-1] += piece
        elif len(found) < MOST_MESSAGES:
            found.append(piece.lstrip())
        else:
            found[-1] += THE_REST
            break
    return found
