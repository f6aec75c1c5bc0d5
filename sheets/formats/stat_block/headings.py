"""Finding a block's name, among titles, prose and the end of the block before."""

import re
from dataclasses import dataclass, field

from sheets.formats.stat_block.blocks import Block
from sheets.formats.stat_block.page import Page
from sheets.formats.stat_block.sections import ENDS_A_BLOCK, SECTION

FURTHEST = 60  # lines above the figures
FILLER = r"(?:char(?:acteristics?|s)?|averages?|avg?|rolls?|stat(?:istic)?s?|attributes?|values?|scores?|name)\b[.:]?"
COLUMN_HEADS = re.compile(rf"(?i)(?<![^\s,;\"])(?:{FILLER}[\s,;/\"]{{0,3}}){{1,5}}$")
NAME_LABEL = re.compile(r"(?i)(?:(?:character|investigator) )?name ?[:\t]\s?(?=\S)")
AGE = re.compile(
    r"(?i)[,;(]?\s?\b(?:aged?:?\s(\d{1,9})|(\d{1,4})\s(?:years|yrs)\sold)\b\)?|,\s(\d{1,3})(?=,|$)|\((\d\d)\)"
)
EPITHET = re.compile(r"(?i)(?:,|\s-\s|\t)(?! ?(?:jr|sr|esq|m\.?d|ph\.?d)\b)")
SUBTITLE = re.compile(
    r"(?i)\(|(?:(?:lesser|greater) (?:servitor|independent)|great old one|outer god|elder god|aged? \d)"
)
UNFINISHED = re.compile(r"(?i)(?:,|\b(?:of|the|and|an?|in|to|for|from|age))$")
BEFORE_A_NAME = re.compile(r"(?s).*(?:\d ?%\.?|\d/\d+\)\.?|[a-z]{4}\.|\dD\d+\.?|\bdb\.?) ")

Span = tuple[int, int]


@dataclass
class Heading:
    start: int
    name: str = ""
    details: dict[str, str] = field(default_factory=dict)
    members: list[str] = field(default_factory=list)  # of a table

    def name_of(self, column: int) -> str:
        if not self.members:
            return self.name
        member = self.members[column]
        return member if _is_a_name(member) else f"{self.name} {member.strip('#.') or column + 1}".strip()


def _is_a_name(member: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", member)) and not re.fullmatch(
        r"(?i)no\. ?\d+|one|two|three|four|five|six", member
    )


def heading(page: Page, block: Block, floor: int) -> Heading:
    """`floor` is where the figures of the block before it end."""
    lines = page.lines(floor, block.start)[-FURTHEST:]
    if lines and not page.starts_line(block.start) and (junk := BEFORE_A_NAME.match(page.text, *lines[-1])):
        lines = [(junk.end(), block.start)] if floor else [*lines[:-1], (junk.end(), block.start)]
    found = Heading(block.start)
    _column_heads(page, lines, found)
    if block.names:
        found.members = [page.words(*span).strip(' ,;:"') for span in block.names]
        for span in block.names:
            page.claim(*span)
    elif block.count > 1:
        found.members = _members(page, lines, block.count, found)
        _column_heads(page, lines, found)
    if len(found.members) == 1 and not found.members[0]:
        found.members = []
    if floor:
        ends = [index for index, span in enumerate(lines) if ENDS_A_BLOCK.search(page.text, *span)]
        lines = lines[ends[-1] + 1 :] if ends else lines
    if span := _title(page, [span for span in lines if page.text[slice(*span)].strip(" \t.,;")]):
        found.start = span[0]
        _read(page, span, found)
    return found


def _column_heads(page: Page, lines: list[Span], found: Heading) -> None:
    """Takes `char. rolls averages` off the end of the lines."""
    while lines and (match := COLUMN_HEADS.search(page.text, max(lines[-1][0], lines[-1][1] - 80), lines[-1][1])):
        if match.start() > lines[-1][0] and len(match[0].split()) < 2 and match[0][-1].isalpha():
            return  # The Nameless Name
        _cut(page, lines, match.start(), found)


def _cut(page: Page, lines: list[Span], position: int, found: Heading) -> None:
    start, end = lines.pop()
    page.claim(position, end)
    found.start = position
    if position > start:
        lines.append((start, position))


def _members(page: Page, lines: list[Span], count: int, found: Heading) -> list[str]:
    """The names over a table's columns, or else their numbers."""
    start, end = lines[-1] if lines else (0, 0)
    for cell in r"[^\t,;]+", r"[^\s,;]+(?: #?\d+\b)?", r"[^\s,;]+":
        heads = [
            head for head in re.compile(cell).finditer(page.text, start, end) if not re.fullmatch(FILLER, head[0], re.I)
        ]
        numbered = len(heads) >= count and not any(_is_a_name(head[0]) for head in heads[-count:])
        if numbered or (len(heads) == count and (len(lines) > 1 or "\t" in page.text[start:end])):
            _cut(page, lines, heads[-count].start(), found)
            return [page.words(*head.span()) for head in heads[-count:]]
    return [""] * count


def _title(page: Page, lines: list[Span]) -> Span | None:
    """The nearest line that reads as a name, with the rest of it if it was wrapped."""
    for start, end in reversed(lines):
        if label := NAME_LABEL.match(page.text, start, end):
            page.claim(*label.span())
            return start, end
    texts = [page.text[start:end].strip() for start, end in lines]
    fits = [index for index, text in enumerate(texts) if _reads_as_title(text)]
    if not fits:
        short = [index for index, text in enumerate(texts) if len(text) <= 80 and not re.search(r"[:%]", text)]
        return lines[short[0]] if short else None
    first = last = fits[-1]
    if first - 1 in fits and _runs_on(texts[first - 1], texts[first]):
        first -= 1
    elif last + 1 < len(texts) and len(texts[last + 1]) < 40 and _runs_on(texts[last], texts[last + 1]):
        last += 1
    return lines[first][0], lines[last][1]


def _reads_as_title(text: str) -> bool:
    name = EPITHET.split(AGE.split(text)[0])[0]
    if not re.search(r"[^\W\d]", name) or ":" in name.rstrip(":") or "%" in text or SECTION.match(text + "\n"):
        return False
    words = name.split()
    if len(words) > 8 or re.match(r"(?i)(?:sex|gender|age|occupation|nationality|residence|birthplace)\t", text):
        return False
    capitals = sum(not word[0].islower() for word in words)
    return (
        bool(AGE.search(text))
        or name.isupper()
        or (2 * capitals >= len(words) and not name[0].islower() and not text.endswith("."))
    )


def _runs_on(above: str, below: str) -> bool:
    if ":" in below:
        return False
    if UNFINISHED.search(above) or SUBTITLE.match(below) or ("," in above and below[0].islower()):
        return True
    name, comma, _ = above.partition(",")
    return bool(comma) and (name.isupper() or bool(AGE.search(above))) and "," not in below and not below.isupper()


def _read(page: Page, span: Span, found: Heading) -> None:
    """`NAME, age 54, what they are`."""
    start, end = span
    if label := NAME_LABEL.match(page.text, start, end):
        start = label.end()
    if field := re.compile(r"(?i)\s(?!age)[a-z]+: ?\S").search(page.text, start, end):
        end = field.start()
    end = start + len(page.text[start:end].rstrip(" \t\n,;:-"))
    age = AGE.search(page.text, start + 1, end)
    breaks = [match.start() for match in (age, EPITHET.search(page.text, start + 1, end)) if match]
    if (wrap := page.text.find("\n", start, end)) > 0 and SUBTITLE.match(page.text, wrap + 1):
        breaks.append(wrap)
    cut = min([end, *breaks])
    if page.text.count("(", start, cut) > page.text.count(")", start, cut):
        cut = page.text.rfind("(", start + 1, cut) if page.text[start] != "(" else end
    found.name = (
        re.sub(r"(?<=\w{4})\.$", "", page.words(start, cut)) if page.text[cut - 1] != "Q" else page.words(start, cut)
    )
    parts = [(cut, age.start()), (age.end(), end)] if age else [(cut, end)]
    trimmed = (re.compile(r"[^\s,;.-](?s:.*[^\s,;.])?").search(page.text, *part) for part in parts)
    found.details["occupation"] = ", ".join(page.words(*part.span()) for part in trimmed if part)
    if age:
        found.details["age"] = next(filter(None, age.groups()))
    # Over a table of named people, the title is nobody's name, and stays for the keeper.
    if not all(map(_is_a_name, found.members or [""])):
        page.claim(span[0], end)
