"""What a keeper hides in a comment or an aside is for her notes, and must reach no name or possession."""

import re
from bisect import bisect_right

from sheets.formats.languages import names_characteristics
from sheets.formats.record import Quote
from sheets.secret_labels import LABEL

WITHIN_A_LINE = re.compile(r"%%.*?%%")
OF_ANY_LENGTH = re.compile(r"%%.*?%%|<!--.*?(?:-->|\Z)", re.S)
NEVER_CLOSED = re.compile(r"(?<=\S )%%.+")
OPENS, CLOSES, NO_BRACKET = r"[\[({]", r"[\])}]", r"[^\[\](){}\n]"
LABELLED = rf"{OPENS}{{1,2}}[*_]*(?!st: ?\d){LABEL}[*_]*(?::| ?[-–—]+ )"  # ST is also German for STR
# To its closing bracket in that paragraph, past any pair within it, or else to the end of the line.
CLOSED = rf"(?:{NO_BRACKET}|\n(?![ \t]*\n)|{OPENS}{NO_BRACKET}*+{CLOSES})*+{CLOSES}+"
ASIDE = re.compile(rf"{LABELLED}(?:{CLOSED}|.*)", re.I)
SPOILER = re.compile(r"(?<= )\|\|[^\W\d][^|\n]*+\|\|(?!\w)")  # but a wiki's table has `||` between its cells
MARKS = re.compile(r"%%|<!--|-->")
FEWEST_FIGURES = 4  # in a block


def _holds_a_block(comment: str) -> bool:
    """Unlike a remark such as “it saps strength and power”."""
    return "\n" in comment and len(re.findall(r"\d+", comment)) >= FEWEST_FIGURES and names_characteristics(comment)


def cut_out(text: str) -> tuple[str, list[Quote]]:
    """The text, on the same lines, and its comments. One of several lines that holds a block is left to be read."""
    comments = []

    def cut(found: re.Match[str]) -> str:
        if MARKS.match(found[0]) and _holds_a_block(found[0]):
            return MARKS.sub("", found[0])
        comments.append(Quote(bisect_right(line_ends, found.start()) + 1, " ".join(found[0].split())))
        return "\n" * found[0].count("\n")

    for kind in WITHIN_A_LINE, OF_ANY_LENGTH, NEVER_CLOSED, ASIDE, SPOILER:
        line_ends = [end.start() for end in re.finditer("\n", text)]
        text = kind.sub(cut, text)
    return text.replace("%%", ""), comments
