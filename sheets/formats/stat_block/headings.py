"""Whose block it is: `NAME, age 54, what they are`, and the members of a table."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from sheets.formats.reading import check_count
from sheets.formats.stat_block import columns
from sheets.formats.stat_block.blocks import Block
from sheets.formats.stat_block.cells import SAN_LOSS
from sheets.formats.stat_block.page import Page, Span
from sheets.formats.stat_block.sections import ENDS_A_BLOCK
from sheets.formats.stat_block.titles import AGE, EPITHET, NAME_LABEL, UNFINISHED, title

FURTHEST = 60  # lines above the figures
# Where a name shares its line with the figures, what ends the text before it.
BEFORE_A_NAME = re.compile(r"(?s).*(?:\d ?%\.?|\d/\d+\)\.?|[a-z]{4}\.|\d[Dd]\d+\.?|\b(?:db|DB)\.?) ")
ANOTHER_FIELD = re.compile(r"(?i)\s(?!age)[a-z]++: ?\S")
TRIMMED = re.compile(r"(?s)[^\s,;:.-](?:.*[^\s,;:-])?")
COST = re.compile(
    rf"(?i)[(\[,-][^()\[\],\d]{{0,40}}((?={SAN_LOSS.pattern})[\dD+]+ ?/ ?[\dD+]+)[^()\[\],]{{0,40}}[)\]]?"
)
FULL_STOP = re.compile(r"(?<=\w{4})\.$")  # and not that of Jr.


@dataclass
class Heading:
    start: int
    members: list[str]  # the names of a table's characters; [""] for a single character
    name: str = ""
    details: dict[str, str] = field(default_factory=dict)
    san_loss: str = ""
    span: Span = (0, 0)  # of the whole block, up to the next heading

    def name_of(self, column: int) -> str:
        member = self.members[column]
        if columns.is_a_name(member):
            return member
        return self.name if self.members == [""] else f"{self.name} {member.strip('#.') or column + 1}".strip()


def headings(page: Page, blocks: list[Block]) -> list[Heading]:
    check_count(sum(block.count for block in blocks))
    floors = [0, *(block.end for block in blocks)]
    found = [_heading(page, block, floor) for block, floor in zip(blocks, floors, strict=False)]
    edges = [0, *(each.start for each in found[1:]), len(page.text)]
    return [replace(each, span=span) for each, span in zip(found, pairwise(edges), strict=False)]


def _heading(page: Page, block: Block, floor: int) -> Heading:
    """`floor` is where the figures of the block before it end."""
    lines = page.lines(floor, block.start)[-FURTHEST:]
    columns.take_fillers(page, lines)
    shares_a_line = bool(lines) and page.text[lines[-1][1]] != "\n" and not page.starts_line(block.start)
    if shares_a_line and (before := BEFORE_A_NAME.match(page.text, *lines[-1])):
        lines = [*([] if floor else lines[:-1]), (before.end(), lines[-1][1])]
    if block.members:
        members = [member.name.strip(' ,;:"') for member in block.members]
    else:
        members = columns.take_members(page, lines, block.count) if block.count > 1 else [""]
    lines = _after_the_last_list(page, lines) if floor else lines
    if not (span := title(page, [span for span in lines if TRIMMED.search(page.text, *span)])):
        return Heading(block.start, members)
    found = Heading(span[0], members)
    end = _read(page, span, found)
    # Over a table of named people, the title is nobody's name, and stays for the keeper.
    if not all(map(columns.is_a_name, members)):
        page.claim(span[0], end)
    return found


def _after_the_last_list(page: Page, lines: list[Span]) -> list[Span]:
    """Drop the lines of the previous block's lists, including those that continue a list after a comma."""
    first, carried = 0, False
    for index, (start, end) in enumerate(lines):
        if carried or ENDS_A_BLOCK.search(page.text, start, end):
            first, carried = index + 1, page.text.endswith(",", start, end) and not page.text.endswith("%,", start, end)
    return lines[first:]


def _read(page: Page, span: Span, found: Heading) -> int:
    """Parse the title into `found`, and return where it ends: the line may go on to `Nationality: Welsh`."""
    text, (start, end) = page.text, span
    if label := NAME_LABEL.match(text, start, end):
        start = label.end()
    if cost := COST.search(text, start + 1, end):
        found.san_loss, end = cost[1], cost.start()
    if another := ANOTHER_FIELD.search(text, start, end):
        end = another.start()
    age = AGE.search(text, start + 1, end)
    breaks = [match.start() for match in (age, EPITHET.search(text, start + 1, end)) if match]
    if (wrap := text.find("\n", start, end)) > 0 and not UNFINISHED.search(text, max(start, wrap - 9), wrap):
        breaks.append(wrap)
    cut = min([end, *breaks])
    if (bracket := text.rfind("(", start + 1, cut)) > text.rfind(")", start, cut):
        cut = bracket
    found.name = _phrase(page, start, cut)
    rest = [(cut, age.start()), (age.end(), end)] if age else [(cut, end)]
    found.details["occupation"] = ", ".join(filter(None, (_phrase(page, *part) for part in rest)))
    if age:
        found.details["age"] = next(filter(None, age.groups()))
    return cost.end() if cost and end == cost.start() else end


def _phrase(page: Page, start: int, end: int) -> str:
    """Without the punctuation or the brackets around it."""
    if not (phrase := TRIMMED.search(page.text, start, end)):
        return ""
    start, end = phrase.span()
    if phrase[0].startswith("(") and not re.search(r"\).", phrase[0]):
        start, end = start + 1, end - phrase[0].endswith(")")
    return page.words(start, end - bool(FULL_STOP.search(phrase[0])))
