"""What stands over a table's columns: `char. rolls averages`, or the names of its characters."""

import re

from sheets.formats.stat_block.page import Page, Span

FILLER = r"(?:char(?:acteristics?|s)?|averages?|avg?|rolls?|stat(?:istic)?s?|attributes?|values?|scores?|name)\b[.:]?"
FILLERS = re.compile(rf"(?i)(?<![^\s,;\"])(?:{FILLER}[\s,;/\"]{{0,3}}){{1,5}}$")
# Ways to split the column headings, most reliable first: by tabs or commas, as `Thug 1`, by spaces.
HEADS = [re.compile(head) for head in (r"[^\t,;]+", r"[^\s,;]+(?: #?\d+\b)?", r"[^\s,;]+")]
ORDINAL = re.compile(r"(?i)no\. ?\d+|one|two|three|four|five|six")


def is_a_name(head: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", head)) and not ORDINAL.fullmatch(head)


def take_fillers(page: Page, lines: list[Span]) -> None:
    """Remove header words like `rolls averages` from the end of `lines`. Keep a lone one that may end a name."""
    while lines:
        start, end = lines[-1]
        match = FILLERS.search(page.text, max(start, end - 80), end)
        if not match or (match.start() > start and match[0].isalpha()):
            return
        _take(page, lines, match.start())


def take_members(page: Page, lines: list[Span], count: int) -> list[str]:
    """Remove one heading per column from the end of `lines` and return them, or blanks if there are none."""
    start, end = lines[-1] if lines else (0, 0)
    for pattern in HEADS:
        heads = [head for head in pattern.finditer(page.text, start, end) if not re.fullmatch(FILLER, head[0], re.I)]
        numbered = len(heads) >= count and not any(is_a_name(head[0]) for head in heads[-count:])
        # With no line above it, a line of words is more likely the title.
        if numbered or (len(heads) == count and (len(lines) > 1 or "\t" in page.text[start:end])):
            _take(page, lines, heads[-count].start())
            take_fillers(page, lines)
            return [page.words(*head.span()) for head in heads[-count:]]
    return [""] * count


def _take(page: Page, lines: list[Span], position: int) -> None:
    start, end = lines.pop()
    page.claim(position, end)
    if position > start:
        lines.append((start, position))
