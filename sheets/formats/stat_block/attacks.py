"""What follows an attack's chance: its damage, its range and ammunition, and other weapons in its place."""

import re
from collections.abc import Iterator

from sheets.fields import LONGEST_LINE
from sheets.formats.damage import DAMAGE, DRAINED
from sheets.formats.record import Attack
from sheets.formats.stat_block.page import WORD, Body

DAMAGE_LABEL = re.compile(
    r"(?i)(?:\.(?=\sdamage))?(?:,?\s?\((?!dam|dmg|\d?D\d)[^()\n]{1,60}\))?(?:, \d per round)?"
    r"[\s,;:(]{0,3}(?:[-/]\s|(?:for|does|doing|deals|dealing|inflicts)\s(?=\S{1,20}(?: damage|[,;.\n])))?"
    r"(?P<said>(?:damage|dmg|dam)\b\.?\s?[:=]?\s?)?"
)
FIGURE = re.compile(
    r"(?i)[\s,;(]{1,3}(?:(?:(?:base )?range:?\s|(?=[\d/]{1,23} ?(?:y(?:ar)?ds)\b))"
    r"(?P<range>\d[\d/]{0,23}(?:\s?(?:y(?:ar)?ds?|feet|ft|met(?:er|re)s|m)\b)?)"
    r"|(?:shots|rof|attacks):?\s(?P<shots>\d(?:/\d| ?\(\d\))?)"
    r"|(?:holds|ammo|capacity):?\s(?P<holds>\d{1,3})"
    r"|mal(?:f|function)?\.?:?\s(?P<malfunction>\d{1,3})|(?P<impales>impales?|impaling)|(?P<small>small)(?=[,\n])"
    r"|(?P<automatic>bursts)(?=[,\n])|skill (?P<skill>[^,\n]{1,102}))(?!\w)\)?"
)
ALTERNATIVE = re.compile(
    r"(?i)(?:[,;]?\s(?:or|with)|,)\s(?:(?:with|an?)\s)?(?!by |then |and |plus |damage)"
    r"(?P<name>[^\W\d][^\W\d'-]*(?:[ '-](?!damage)[^\W\d]+){0,2}),?\s\(?(?:damage\s)?\+?(?=\d?D\d)"
)
DRAINS = re.compile(DRAINED, re.I)
NOT_A_WEAPON = re.compile(r"(?i)\b(?:for|(?:lose|take|drain|suffer|cause|cost)s?|stun|burn|poison|within|after)\b")


def read_damage(body: Body, position: int, end: int, attack: Attack) -> int:
    """Reads what follows a chance into the attack, and says how far that went."""
    text = body.text
    before = list(_figures(text, position, end))  # `45%, range 110 yards, damage 2D6`
    label = DAMAGE_LABEL.match(text, before[-1].end() if before else position, end)
    damage = label and DAMAGE.match(text, label.end(), end)
    if not label or not damage or not (label["said"] or "D" in damage[0].upper()) or DRAINS.match(text, damage.end()):
        return position
    attack.damage = body.words(*damage.span())
    if aside := re.search(r"\(.+\)|\d per round", label[0]):
        attack.notes = aside[0]
    after = list(_figures(text, damage.end(), end))
    for figure in before + after:
        key = str(figure.lastgroup)
        setattr(attack, key, key in ("impales", "small", "automatic") or body.words(*figure.span(key)))
    return (after[-1] if after else damage).end()


def _figures(text: str, position: int, end: int) -> Iterator[re.Match[str]]:
    while figure := FIGURE.match(text, position, end):
        yield figure
        position = figure.end()


def alternatives(body: Body, position: int, end: int, attack: Attack) -> Iterator[tuple[int, Attack]]:
    """`or cudgel 1D8` is another weapon at the same chance."""
    while (match := ALTERNATIVE.match(body.text, position, end)) and not NOT_A_WEAPON.search(match["name"]):
        name = body.words(*match.span("name"))
        other = Attack(name[0].upper() + name[1:], attack.chance)
        position = read_damage(body, match.end(), end, other)
        if not other.damage:
            return
        body.claim(match.start(), position)
        yield position, other


def note_the_rest(body: Body, start: int, end: int, attack: Attack | None) -> None:
    """Add the rest of the line to the attack's notes. It stays unclaimed, so the keeper sees it too (a poison, say)."""
    if attack and WORD.search(rest := body.text[start:end].partition("\n")[0]):
        words = body.words(start, start + len(rest)).strip(" ,;.*")
        attack.notes = f"{attack.notes} {words}".strip()[:LONGEST_LINE]
