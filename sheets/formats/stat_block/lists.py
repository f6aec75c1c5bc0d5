"""Lists of bare names: spells and equipment."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.sheet import Spell
from rules.percentile.sanity.spells import of_unknown_cost
from sheets.formats.stat_block.page import Body
from sheets.formats.stat_block.sections import Section

ITEM = re.compile(r"(?:\([^()]{0,200}\)|[^,;\t.()]|\.(?=\w))+")
PROSE = re.compile(r"(?i)\b(?:knows?|keeper|may|if|any|has|have|is|are|he|she|they|it|spells?|others?|see)\b|%|\dD\d")
CONNECTOR = re.compile(r"(?i)\b(?:of|the|and|an?|to|from|with)$")
COST = re.compile(
    r"(?i) ?([-+\dDx ]{1,60}?|\?) (?:(?P<mp>MP|magic points?)|(?P<pow>POW)|(?P<san>SAN(?:ity(?: points?)?)?))"
)
# Scanned books have full stops for commas.
ANOTHER_NAME = re.compile(r"\. [A-Z][\w/'-]*+(?: (?:[A-Z][\w/'-]*+|of|the)){0,6}[,.]")
ANOTHER_SPELL = re.compile(
    r"(?:[.;] |\n)([A-Z][^\n.,:;()]{1,50}?(?:\([^()\n]{1,60}\))?)(?::| - )"  # before what it does
    r"|\.\n((?:[A-Z][a-z'/]++(?: of| the)*+ ?){1,4})(?=\n)"  # alone on its line
)


def items(body: Body, section: Section, *, strict: bool) -> Iterator[tuple[int, int]]:
    """Up to the full stop, or to where prose begins. A strict list has only names, and no sentences."""
    text = body.text
    for start, end in _pieces(text, section):
        start += len("and ") * text[start:end].lower().startswith(("and ", "and\n"))
        name = re.split(r"[(:]| - ", text[start:end])[0]
        if len(name.split()) > 8 or (strict and PROSE.search(name)):
            return
        if strict and (colon := re.compile(r"(?::| - )(?![^(]*\))").search(text, start, end)):  # `Wither: what it does`
            yield start, colon.start()
            yield from (
                name.span(name.lastindex or 0) for name in ANOTHER_SPELL.finditer(text, colon.end(), section.end)
            )
            return
        yield start, end


def _pieces(text: str, section: Section) -> Iterator[tuple[int, int]]:
    first_line = text[section.start : section.end].lstrip().partition("\n")[0]
    by_commas = bool(re.search(r"[,;]", re.sub(r"\([^()]{0,200}\)", "", first_line)))
    for item in ITEM.finditer(text, section.start, section.end):
        closed = text[item.end() : item.end() + 1] in (",", ";", ".")
        lines = list(re.compile(r"[^\s*][^\n]*(?<=[^\s*])|[^\s*]").finditer(text, *item.span()))
        wraps = len(lines) == 2 and (
            bool(CONNECTOR.search(lines[0][0][-9:]))
            or lines[0][0].count("(") > lines[0][0].count(")")
            or (by_commas and closed and len(lines[1][0].split()) <= 4 and not PROSE.search(lines[1][0]))
        )
        spans = [(lines[0].start(), lines[1].end())] if wraps else [line.span() for line in lines]
        yield from spans[: 1 if by_commas else None]
        stops = text.startswith(".", item.end()) and not ANOTHER_NAME.match(text, item.end(), section.end)
        if stops or (by_commas and len(lines) > 1 and not wraps):
            return


def spell(body: Body, start: int, end: int) -> Spell:
    """`Wither (4 MP, 1D6 SAN)` has its costs."""
    body.claim(start, end)
    name, bracket, rest = body.text[start:end].rpartition(" (")
    costs = [COST.fullmatch(" ".join(part.split())) for part in rest.removesuffix(")").split(",")]
    if not bracket or not all(costs):
        return of_unknown_cost(body.words(start, end))
    stated = {str(cost.lastgroup): cost[1] for cost in costs if cost}
    return replace(Spell(body.words(start, start + len(name))), **stated)
