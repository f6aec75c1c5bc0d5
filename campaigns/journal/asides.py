"""Asides to the keeper in the middle of a line: `He smiles [GM: he lies] and bows.`"""

import re
from collections.abc import Container, Iterator

from campaigns.journal.secret_titles import FOR_THE_KEEPER, READER

LABEL = rf"{FOR_THE_KEEPER}|{READER}|secret|spoiler"
OPENING = re.compile(rf"(?:[!^]?\[\[?|\()[*_ ]{{0,3}}(?:{LABEL})[*_ ]{{0,3}}(?::|[-–—] )", re.I)
# With no brackets, a label must be in bold or say whom it is for, as at the start of a line.
AFTER_A_SENTENCE = re.compile(rf"(?<=[.!?…\"”] )(?:[*_]{{0,2}}(?:{FOR_THE_KEEPER})|\*\*secret)[*_]{{0,2}}:", re.I)
MARK = re.compile(f"{OPENING.pattern}|{AFTER_A_SENTENCE.pattern}", re.I)
BRACKETS = {"(": re.compile(r"[()]"), "[": re.compile(r"[\[\]]")}
BLANK_LINE = re.compile(r"\n[ \t]*\n")
LINK_ADDRESS = re.compile(r"(?:\([^()\n]*\))?")


def revealed(aside: str) -> str:
    return re.sub(LABEL, "Revealed", aside, count=1, flags=re.I)


def bracketed(text: str, in_code: Container[int]) -> Iterator[tuple[int, int]]:
    """Where each starts and ends, with any emphasis around it."""
    end = 0
    for opening in OPENING.finditer(text):
        if (start := opening.start()) >= end and start not in in_code:
            end = _end(text, opening)
            while start and text[start - 1] in "*_=" and text.startswith(text[start - 1], end):
                start, end = start - 1, end + 1
            yield start, end


def _end(text: str, opening: re.Match[str]) -> int:
    """After its closing bracket, or a spare one later in that paragraph, as in `(GM: 1) he lies, 2) he runs)`."""
    brackets = BRACKETS["(" if "(" in opening[0] else "["]
    depth, end, last = 0, 0, 0
    for bracket in brackets.finditer(text, opening.start()):
        if end and (BLANK_LINE.search(text, last, bracket.end()) or OPENING.match(text, bracket.start())):
            break
        last = bracket.end()
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0 or not (depth or end):
            depth, end = 0, last
    address = LINK_ADDRESS.match(text, end or len(text))
    assert address
    return address.end()
