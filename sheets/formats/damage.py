"""Dice as they are printed: a roll's average, damage, and how much of the damage bonus is in it."""

import re
from contextlib import suppress

from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.percentile import figures
from rules.percentile.combat import weapons
from sheets.formats.record import Record

# A number that counts something else is no part of the sum: `1D6 + 2 rounds of stun`, `1D4 + 1/2 db`.
TERM = r"(?:\d{0,4}D\d{1,4}|\d{1,4}(?!/2\s?d(?:b|amage)))(?:\s?[x×*]\s?\d{1,3})?(?![\w%]|[.,]\d)"
DRAINED = r" (?:points? )?(?:of )?(?:STR|CON|POW|INT|DEX|APP|magic)\b"
MORE = rf"\s?[+-]\s?{TERM}(?!{DRAINED}| (?:rounds?|per|each|SAN)\b)"
DICE = rf"-?{TERM}(?:{MORE}){{0,12}}"
BONUS = r"(?P<half>(?:1/2|½|half)\s?)?(?:db|damage\sbonus)\b(?P<halved>\s?/\s?2)?(?:\s?\([+-]?\d{1,2}(?:D\d)?\))?"
DAMAGE = re.compile(
    rf"(?=[\w½-])(?:(?P<dice>{DICE}(?:\s?/\s?{DICE}){{0,3}})|(?=db|damage\sbonus|1/2|½|half))"
    rf"(?P<bonus>(?:\s(?:points\sof\s)?damage(?=\s?\+))?\s?(?:[+-]|plus)?\s?{BONUS}(?P<after>(?:{MORE}){{0,3}}))?(?<=[\w)])",
    re.I,
)
TIMES = re.compile(r"(?:(\d{1,2})[x×*])?([^x×*]+)(?:[x×*](\d{1,2}))?")


def take_average(record: Record, key: str, roll: str) -> None:
    """Rounded down. A factor covers the whole roll, since books print `2D6+6 ×5` for (2D6+6)×5."""
    with suppress(Refusal):
        if match := TIMES.fullmatch(re.sub(r"[\s()]", "", roll[:100].lower())):
            dice = Formula.parse(match[2])
            record.figures[key] = (dice.least + dice.greatest) * int(match[1] or 1) * int(match[3] or 1) // 2
            return record.notes.append("Where only dice are given, their average was taken.")
    return record.set_aside(f"The roll for {key.upper()}", roll)


def split(text: str) -> tuple[str, str, str]:
    """The dice, how much of the bonus the text says to add, and the words that follow."""
    match = DAMAGE.match(text.strip().replace("–", "-").replace("−", "-"))
    if not match or not (match["dice"] or match["bonus"]):
        return "", "", text
    try:
        dice = "/".join(map(str, weapons.damages((match["dice"] or "0") + (match["after"] or ""))))
    except Refusal:
        return "", "", text
    adds = "half" if match["half"] or match["halved"] else "full" if match["bonus"] else ""
    return dice, adds, text.strip()[match.end() :].strip(" ,;.")


def printed_bonus(record: Record, sheet: Sheet) -> str:
    """The damage bonus in the record's own edition, with its sign. Empty if there is none."""
    bonus = record.damage_bonus or figures.damage_bonus(sheet) or "0"
    if record.edition == 7 and not record.damage_bonus and {"str", "siz"} <= record.figures.keys():
        bulk = record.figures["str"] + record.figures["siz"]
        rounded = Sheet("", characteristics={"str": bulk // 5, "siz": 0})
        bonus = "-2" if bulk < 65 else "-1" if bulk < 85 else figures.damage_bonus(rounded) or "0"  # ours from there up
    with suppress(Refusal):
        return str(term) if (term := Formula.parse(bonus).terms[0]).factor else ""
    return ""
