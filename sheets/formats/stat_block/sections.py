"""The labelled parts of a block: weapons, skills, spells, armour and the rest."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheets.formats.known import KNOWN
from sheets.formats.languages import ENGLISH, pattern
from sheets.formats.stat_block.cells import SAN_LOSS
from sheets.secret_labels import LABEL

LISTS = {key: pattern(key) for key in ENGLISH["sections"] if key not in ("rate", "prose")}
LISTS["skills"] = rf"(?:{LISTS['skills']})(?: \([^()\n]{{1,30}}\))?"
LISTS["weapons"] = rf"(?:{LISTS['weapons']})(?: \(?\d(?: per round|/round)?\)?(?=:))?"
FIELDS = {key: pattern(key) for key in ENGLISH["fields"] if key != "name"}
WITHOUT_COLON = KNOWN["without_colon"]
SET_OFF = r"(?:^|(?<=[.;%)\d\n][ \t]))"
COLON = r"\*? ?[:=]"
LABELS = [
    rf"(?P<{key}>(?<![\w/-])(?:{names}){COLON}|{SET_OFF}(?:{names})(?=\.?[\t\n]| (?:{WITHOUT_COLON.get(key, '(?!)')})))"
    for key, names in (LISTS | FIELDS).items()
]
SECTION = re.compile(
    "|".join(
        [
            # To the end of its line, so that no label inside it is taken up.
            rf"(?P<secret>\b(?<!spot\W){LABEL} ?:(?! ?\d+ ?%)[^\n]*)",
            rf"(?P<prose>\bpulp (?:combat|talents|skills)\b|^(?:{pattern('prose')})[:\n])",
            # One attack a round is what every sheet has. Any other rate is left for the keeper.
            rf"(?P<rate>(?<!\w)(?:{pattern('rate')}|attack\sper\sround):?"
            r"(?P<once> 1\b(?=\.?\n| (?-i:[A-Z])))?)",
            rf"(?P<cost>\bsan(?:ity)?:?\s(?={SAN_LOSS.pattern}))",
            *LABELS,
            # Some other label. `Art: Painting 40%` and `Bite: 30%` are entries in a list.
            r"(?P<other>^[^\W\d][^\n:%,.\d]{1,30}:(?![^\n%,.]{0,30}\d ?%|\s?\d{1,3}(?:[,\n]| \(\d+/|/\d+/)))",
        ]
    ),
    re.I | re.M,
)
DESCRIBED = re.compile(r"\s{0,9}[^\n.,:;]{1,80}:")  # `Wither: what it does`, and so the next such label is a spell too
ENDS_A_BLOCK = re.compile(rf"(?i)\d ?%|\b(?:{'|'.join(LISTS.values())}|bonus|points) ?:")


class Section(NamedTuple):
    kind: str
    label: int
    start: int
    end: int


def sections(text: str, start: int) -> Iterator[Section]:
    """What comes before the first label is `unlabelled`."""
    kind, label = "unlabelled", start
    for match in SECTION.finditer(text, start):
        if kind == "spells" and match["other"] and DESCRIBED.match(text, start, match.end()):
            continue
        yield Section(kind, label, start, match.start())
        kind = "weapons" if match["once"] else "san_loss" if match["cost"] else str(match.lastgroup)
        label, start = match.span()
    yield Section(kind, label, start, len(text))
