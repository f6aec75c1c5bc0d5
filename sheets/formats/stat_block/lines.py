"""The first step: text to lines that have no markup, and English labels. A table's cells have tabs between them."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rules.core.refusal import Refusal
from sheets.formats.known import KNOWN
from sheets.formats.languages import names_characteristics, with_english_labels
from sheets.formats.node import storable
from sheets.formats.reading import MOST_TEXT
from sheets.formats.record import Quote
from sheets.formats.stat_block.comments import cut_out

SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("¹²³⁴⁵⁶⁷⁸⁹⁰†‡", "*")  # footnotes, which would otherwise become digits
    | dict.fromkeys("\u200b\u200d\u2060\ufe0f\ufeff\xad`", "")
    | dict.fromkeys("|｜•·●▪■◦", "\t")
    | dict.fromkeys("【】《》〈〉『』", " ")
    | {"½": "1/2", "⅕": "1/5", "⁄": "/", "×": "x", "、": ",", "。": ". "}
)
MARKUP = [(re.compile(markup), plain) for markup, plain in KNOWN["markup"]]
HEADING = re.compile(r"[> ]*+(?:(#{1,6}) |\*\*[^*]+\*\*\s*+$)")
BOLD = 7  # as a level of heading
JSON = re.compile(r'(?ms)^(?:```json\b.*?(?:^```|\Z)|\{\s{0,99}"(?:[^\n]*\}$|.*?(?:^\}|\Z)))')
BROKEN_WORD = re.compile(r"[^\W\d]{2}-$")
LONGEST_JOINED = 2000


class Member(NamedTuple):
    name: str
    quote: Quote
    others: list[tuple[str, str]]  # the heading and the cell of each column that holds no figure
    figures: dict[str, str]


@dataclass
class Line:
    number: int
    text: str
    printed: str  # in its own language and layout, for the keeper
    level: int = 0  # of a heading
    members: list[Member] = field(default_factory=list)  # the characters whose figures it has, if they came in a table
    comments: list[Quote] = field(default_factory=list)  # cut out of it or just below it, for the keeper alone

    @cached_property
    def quote(self) -> Quote:
        return Quote(self.number, closed_up(self.printed))


def closed_up(text: str) -> str:
    return re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", text).strip()


def _tidy(line: str) -> str:
    line = re.sub(r"^[> ]*+\||\|$", "", re.sub("\xad$", "-", line.rstrip(" ")))  # a Markdown table's outer edges
    line = unicodedata.normalize("NFKC", re.sub(r"\[\[[^\[\]|]{1,200}\|", "", line).translate(SIGNS))
    for markup, plain in MARKUP:
        line = markup.sub(plain, line)
    return line.strip(" ")


def lines(text: str) -> list[Line]:
    """Blank lines are left out, since PDFs and forums add and lose them at will. Plain prose gives none."""
    if len(text) > MOST_TEXT or len(normal := unicodedata.normalize("NFKC", text)) > 2 * MOST_TEXT:
        raise Refusal(f"That is over {MOST_TEXT:,} letters of text. Paste only the stat blocks.")
    text = storable(text.replace("\f", " ")) if names_characteristics(normal) else ""
    without_json = JSON.sub(lambda json: re.sub(r"[^\n]+", "Notes: JSON", json[0]), text)
    uncommented, comments = cut_out(without_json)
    found: list[Line] = []
    versions = (each.split("\n") for each in (text, without_json, uncommented))
    for number, (raw, masked, readable) in enumerate(zip(*versions, strict=True), 1):
        if not (line := _tidy(readable)).strip():
            continue
        above = found[-1].text if found else ""
        if len(above) < LONGEST_JOINED and line[0].isalpha() and BROKEN_WORD.search(above[-3:]):
            cut = line[0].islower() or above[-2].isupper()  # Smith-Jones keeps its hyphen
            found[-1].text = found[-1].printed = above[: -1 if cut else None] + line
        elif len(above) < LONGEST_JOINED and above.count('"') % 2 and re.search(r'[,;\t]"[^"]*$', above):  # in a cell
            found[-1].text = found[-1].printed = f"{above} {line}"
        else:
            level = (len(heading[1] or "") or BOLD) if (heading := HEADING.match(raw)) else 0
            found.append(Line(number, line, line if raw == masked else raw, level))
    for comment in comments if found else ():
        found[max(0, bisect_right(found, comment.number, key=lambda line: line.number) - 1)].comments.append(comment)
    english = with_english_labels([each.text for each in found])
    return [replace(each, text=text) for each, text in zip(found, english, strict=True)]
