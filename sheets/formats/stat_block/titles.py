"""Which line above a block's figures is its title, among chapter headings and prose."""

import re

from sheets.formats.languages import key_of, pattern
from sheets.formats.stat_block.lines import BOLD
from sheets.formats.stat_block.page import Page, Span
from sheets.formats.stat_block.sections import SECTION

NAME_LABEL = re.compile(rf"(?i)(?:{pattern('name')}) ?[:=\t]\s?(?=\S)")
AGE = re.compile(
    r"(?i)[,;(]?\s?\b(?:(?:aged?|years old):?\s(\d{1,9})\+?|(\d{1,4})\s(?:years|yrs)\sold)(?!\w)\)?"
    r"|,\s(\d{1,3})(?=[,)\n]|$)|\((\d\d)\)"
)
EPITHET = re.compile(r"(?i)(?:,|\s-\s|\t)(?! ?(?:jr|sr|esq|m\.?d|ph\.?d)\b)")
SUBTITLE = re.compile(rf"(?i)\((?!use |see )|{pattern('rank')}|aged? \d")
UNFINISHED = re.compile(r"(?i)(?:,|\b(?:of|the|and|an?|in|to|for|from|age))$")
DESCRIPTION = re.compile(r"An? |[^,(]* [a-z]{4}")  # as no name is written
CHAPTER = re.compile(r"(?i)(?:chapter|appendix|part|scene)\b")
DETAIL = re.compile(r"(?i)(?:sex|gender|age|occupation|nationality|residence|birthplace)\t")


def title(page: Page, lines: list[Span]) -> Span | None:
    """The nearest line that reads as a name, with the rest of it if it was wrapped."""
    for span in reversed(lines):
        if NAME_LABEL.match(page.text, *span):
            return span
    texts = [page.text[start:end].strip() for start, end in lines]
    fits = [index for index, text in enumerate(texts) if _reads_as_title(text)]
    fits = [index for index in fits if not _inside_prose(texts, index)] or fits
    levels = [page.line(start).level for start, _ in lines]
    if (top := _over_its_parts(texts, levels)) in fits:
        fits = [index for index in fits if index <= top or AGE.search(texts[index])]
    fits = fits or [at for at, text in enumerate(texts) if re.fullmatch("[^:%]{1,80}", text) and not key_of(text)][:1]
    if not fits:
        return None
    first = last = fits[-1]
    for top in reversed(fits[-4:-1]):
        below = range(top + 1, last + 1)
        if len(below) < 4 and all(_may_run_on(" ".join(texts[top:index]), texts[index]) for index in below):
            first = top
    if first - 1 in fits and _is_subtitle(texts[first - 1], texts[first], levels[first - 1], levels[first]):
        first -= 1
    if last + 1 < len(texts) and len(texts[last + 1]) < 40 and _must_run_on(texts[last], texts[last + 1]):
        last += 1
    return lines[first][0], lines[last][1]


def _over_its_parts(texts: list[str], levels: list[int]) -> int | None:
    """In Markdown, the heading that has the heading `Characteristics` under it."""
    headings = [index for index, level in enumerate(levels) if 0 < level < BOLD]
    if not headings or not key_of(texts[headings[-1]]):
        return None
    return next((index for index in reversed(headings) if levels[index] < levels[headings[-1]]), None)


def _is_subtitle(above: str, text: str, level_above: int, level: int) -> bool:
    if CHAPTER.match(above) or ("," in above and not level_above) or text.partition(",")[0].isupper():
        return False
    under_a_heading = level_above > 0 and not level and not AGE.search(text)
    return under_a_heading or (not 0 < level < BOLD and bool(DESCRIPTION.match(AGE.sub("", text))))


def _reads_as_title(text: str) -> bool:
    name = EPITHET.split(AGE.split(text, maxsplit=1)[0], maxsplit=1)[0]
    name = name[:1] + name[1:].partition("(")[0]
    words, label = name.split(), SECTION.match(text + "\n")
    if not re.search(r"[^\W\d]", name) or len(words) > 8 or ":" in name.rstrip(":") or "%" in text:
        return False
    if DETAIL.match(text) or key_of(text) or (label and label.lastgroup != "other"):
        return False
    capitalised = not name[0].islower() and 2 * sum(not word[0].islower() for word in words) >= len(words)
    return bool(AGE.search(text)) or (name.isupper() and "," in text) or (capitalised and not text.endswith("."))


def _inside_prose(texts: list[str], index: int) -> bool:
    """A wrapped line that happens to be all proper nouns."""
    if not 0 < index < len(texts) - 1 or "," in texts[index]:
        return False
    return texts[index - 1][-1].islower() and texts[index + 1][0].islower()


def _must_run_on(above: str, below: str) -> bool:
    wrapped = UNFINISHED.search(above[-9:]) or ("," in above and below[0].islower())
    return ":" not in below and bool(wrapped or SUBTITLE.match(below))


def _may_run_on(above: str, below: str) -> bool:
    name, comma, _ = above.partition(",")
    has_epithet = bool(comma) and not above.endswith(".") and (name.isupper() or bool(AGE.search(above)))
    return _must_run_on(above, below) or (has_epithet and not re.search("[,:]", below) and not below.isupper())
