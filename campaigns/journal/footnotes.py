"""Footnotes. Each is drawn where it was written, since a text with secrets is drawn in parts."""

import re
from collections import defaultdict
from typing import Any

LABEL = r"\[\^[^\]\s]{1,100}\]"
MARK = re.compile(LABEL)
NEXT_BLOCK = r"\[\^|#{1,6} |>|```|~~~|---|\*\*\*+$"  # not a list, which may well be meant as part of the footnote
FOOTNOTE = re.compile(rf"^ {{0,3}}({LABEL}):.*(?:\n(?!{NEXT_BLOCK}).+|\n+(?:\t| {{4}}).*)*\n?", re.M)
BEFORE_ITS_WORDS = rf"(?: {{0,3}}{LABEL}:)?"  # for a pattern that would otherwise start a line


def number(state: Any) -> None:
    """A label may say too much, so readers get a number. Parts of one text share their numbers through `env`."""
    numbers = state.env.setdefault("footnote_numbers", {})
    for block in state.tokens:
        for token in (block, *(block.children or [])):
            if token.type in ("footnote_ref", "footnote_reference_open"):
                token.meta = {"number": numbers.setdefault(token.meta["label"], len(numbers) + 1)}


def unused(text: str) -> list[tuple[int, int]]:
    """The spans of those that the text does not refer to, even by way of another footnote."""
    unreached = defaultdict(list)
    for found in FOOTNOTE.finditer(text):
        unreached[found[1]].append(found)
    marks = MARK.findall(FOOTNOTE.sub("", text))
    while marks:
        marks += [mark for found in unreached.pop(marks.pop(), []) for mark in MARK.findall(found[0])]
    return [found.span() for twins in unreached.values() for found in twins]


def without_marks_of_cut_ones(text: str, whole: str) -> str:
    """A mark that leads nowhere would show that the `whole` text has a secret."""
    gone = {found[1] for found in FOOTNOTE.finditer(whole)} - {found[1] for found in FOOTNOTE.finditer(text)}
    return MARK.sub(lambda mark: "" if mark[0] in gone else mark[0], text)
