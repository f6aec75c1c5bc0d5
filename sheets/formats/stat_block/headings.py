"""Whose block it is: `NAME, age 54, what they are`, and the members of a table."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from sheets.formats.reading import check_count
from sheets.formats.record import Record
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
WORDS = r"[^()\[\],\d]{0,40}"
COST = re.compile(rf"(?i)[(\[,-]{WORDS}((?={SAN_LOSS.pattern})[\dD+]+ ?/ ?[\dD+]+){WORDS}[)\]]?")  # (costs 1/1D6)
FULL_STOP = re.compile(r"(?<=\w{4})\.$")  # and not that of Jr.
FILLER = r"(?:char(?:acteristics?|s)?|averages?|avg?|rolls?|stat(?:istic)?s?|attributes?|values?|scores?|name)\b[.:]?"
FILLERS = re.compile(rf"(?i)(?<![^\s,;\"])(?:{FILLER}[\s,;/\"]{{0,3}}){{1,5}}$")
# Ways to split the column headings, most reliable first: by tabs or commas, as `Thug 1`, by spaces.
HEADS = [re.compile(head) for head in (r"[^\t,;]+", r"[^\s,;]+(?: #?\d+\b)?", r"[^\s,;]+")]
ORDINAL = re.compile(r"(?i)no\. ?\d+|one|two|three|four|five|six")


@dataclass
class Heading:
    start: int
    members: list[str]  # the names of a table's characters; [""] for a single character
    record: Record  # what the title gives
    span: Span = (0, 0)  # of the whole block, up to the next heading

    def name_of(self, column: int) -> str:
        name, member = self.record.name, self.members[column]
        if _is_a_name(member):
            return member
        return name if self.members == [""] else f"{name} {member.strip('#.') or column + 1}".strip()


def headings(page: Page, blocks: list[Block]) -> list[Heading]:
    check_count(sum(block.count for block in blocks))
    floors = [0, *(block.end for block in blocks)]
    found = [_heading(page, block, floor) for block, floor in zip(blocks, floors, strict=False)]
    spans = pairwise([0, *(each.start for each in found[1:]), len(page.text)])
    return [replace(each, span=span) for each, span in zip(found, spans, strict=False)]


def _heading(page: Page, block: Block, floor: int) -> Heading:
    """`floor` is where the figures of the block before it end."""
    lines = page.lines(floor, block.start)[-FURTHEST:]
    _take_fillers(page, lines)
    shares_a_line = bool(lines) and page.text[lines[-1][1]] != "\n" and not page.starts_line(block.start)
    if shares_a_line and (before := BEFORE_A_NAME.match(page.text, *lines[-1])):
        lines = [*([] if floor else lines[:-1]), (before.end(), lines[-1][1])]
    if not (members := [member.name.strip(' ,;:"') for member in block.members]):
        members = _take_members(page, lines, block.count) if block.count > 1 else [""]
    lines = _after_the_last_list(page, lines) if floor else lines
    record = Record(f"line {page.line(block.start).number}")
    if not (span := title(page, [span for span in lines if TRIMMED.search(page.text, *span)])):
        return Heading(block.start if floor else 0, members, record)
    end = _read(page, span, record)
    # Over a table of named people, the title is nobody's name, and stays for the keeper.
    if not all(map(_is_a_name, members)):
        page.claim(span[0], end)
    return Heading(span[0], members, record)


def _after_the_last_list(page: Page, lines: list[Span]) -> list[Span]:
    """Drop the lines of the previous block's lists, including those that continue a list after a comma."""
    first, carried = 0, False
    for index, (start, end) in enumerate(lines):
        if carried or ENDS_A_BLOCK.search(page.text, start, end):
            first, carried = index + 1, page.text.endswith(",", start, end) and not page.text.endswith("%,", start, end)
    return lines[first:]


def _read(page: Page, span: Span, found: Record) -> int:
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
    if age and text.startswith(". ", age.end(), end) and _phrase(page, cut, age.start()):
        end = age.end()  # the occupation has been given, so a sentence after the age is a description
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
    if "(" not in phrase[0][1:] and ")" not in phrase[0][:-1]:
        start, end = start + phrase[0].startswith("("), end - phrase[0].endswith(")")
    return page.words(start, end - bool(FULL_STOP.search(phrase[0])))


def _is_a_name(head: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", head)) and not ORDINAL.fullmatch(head)


def _take_fillers(page: Page, lines: list[Span]) -> None:
    """Remove header words like `rolls averages` from the end of `lines`. Keep a lone one that may end a name."""
    while lines:
        start, end = lines[-1]
        match = FILLERS.search(page.text, max(start, end - 80), end)
        if not match or (match.start() > start and match[0].isalpha()):
            return
        _take(page, lines, match.start())


def _take_members(page: Page, lines: list[Span], count: int) -> list[str]:
    """Remove one heading per column from the end of `lines` and return them, or blanks if there are none."""
    start, end = lines[-1] if lines else (0, 0)
    for pattern in HEADS:
        heads = [head for head in pattern.finditer(page.text, start, end) if not re.fullmatch(FILLER, head[0], re.I)]
        numbered = len(heads) >= count and not any(_is_a_name(head[0]) for head in heads[-count:])
        # With no line above it, a line of words is more likely the title.
        if numbered or (len(heads) == count and (len(lines) > 1 or "\t" in page.text[start:end])):
            _take(page, lines, heads[-count].start())
            _take_fillers(page, lines)
            return [page.words(*head.span()) for head in heads[-count:]]
    return [""] * count


def _take(page: Page, lines: list[Span], position: int) -> None:
    start, end = lines.pop()
    page.claim(position, end)
    lines += [(start, position)] * (position > start)
