"""Signs that a character was misread, or misprinted. The preview puts them first."""

import re
from itertools import groupby

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from sheets.formats.record import Doubt, Quote, Record

HUMAN = range(3, 41)  # on our scale, with room for a sorcerer's POW
NUMBER = re.compile(r"(?<![\w+])\d++(?!\w)")  # and not dice


def named(quotes: list[Quote]) -> str:
    """`line 4`, or `lines 4, 7-9`."""
    numbers = sorted({quote.number for quote in quotes})
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return f"line{'s' if numbers[1:] else ''} {', '.join(spans[:20])}{' and more' if spans[20:] else ''}"


def keep_unread(record: Record, unread: dict[Quote, str], whole: str, prose: set[int]) -> None:
    """Give the keeper what is left of the `whole` block. The lines numbered in `prose` were never meant for a field."""
    if not unread:
        return
    record.secret.append("\n".join(quote.text for quote in unread))
    where = named(list(unread))
    record.notes.append(f"Text that was not understood, or has no field here, is in the keeper's notes: {where}.")
    lost = {quote: rest for quote, rest in unread.items() if quote.number not in prose}
    figures = {quote: n for quote, rest in lost.items() if 3 * (n := len(NUMBER.findall(rest))) >= len(rest.split())}
    missed, printed = sum(figures.values()), len(NUMBER.findall(whole))
    mostly_words = len(lost) > 2 and 2 * sum(len(rest.replace("\n", "")) for rest in lost.values()) > len(whole)
    if mostly_words or missed >= max(3, printed // 8):
        lines = list(lost if mostly_words else figures)
        text = f"Much of this block was not understood: {named(lines)}."
        record.doubts.append(Doubt(text, lines[:20], grave=2 * missed > printed))


def about_figures(record: Record) -> list[Doubt]:
    given, scale = record.figures, 5 if record.edition == 7 else 1
    scores = {key: given[key] for key in CHARACTERISTICS if key in given}
    if max(scores.values(), default=0) <= 0 and (scores or record.sources):
        raise Refusal("None of its characteristics is above 0. Is it a blank sheet?")
    found = [] if record.name.strip() else [Doubt("No name was found.", about="name")]

    def doubt(key: str, text: str, *, grave: bool = False) -> None:
        found.append(Doubt(text, [record.sources[key]] if key in record.sources else [], key, grave))

    person = not record.creature and "edu" in scores
    edition = "7th edition" if scale == 5 else "5th or 6th edition"
    for key, score in scores.items():
        # A sorcerer may be past a person's range, but not past 99. Nor are all of anyone's figures as low as dots.
        senseless = not 0 <= score // scale <= (99 if person else 999) or max(scores.values()) <= 5
        if senseless or (person and score // scale not in HUMAN):
            whom = "a person" if person else "anyone"
            doubt(key, f"{key.upper()} {score} makes no sense for {whom} in {edition}.", grave=senseless)
    for key in sorted(record.misprinted - given.keys()):
        doubt(key, f"The figure for {key.upper()} could not be read.")
    if not record.creature and len(scores) < 4 and "pow" not in scores:
        found.append(Doubt("Few characteristics were found, so this may not be a character."))
    body = [scores[key] // scale for key in ("con", "siz") if key in scores]
    most = max(given.get("hp", 0), given.get("max_hp", 0))
    if person and body and "hp" in given and most > 5 + 2 * sum(body) / len(body):
        doubt("hp", f"HP {most} is far more than CON and SIZ give.")
    if "pow" in scores and given.get("mp", 0) > 5 + 2 * scores["pow"] // scale:
        doubt("mp", f"MP {given['mp']} is far more than POW gives.")
    if not 0 <= given.get("san", 0) <= 100:
        doubt("san", f"SAN {given['san']} makes no sense: it runs from 0 to 99.", grave=True)
    for name, chance in [*(skill[:2] for skill in record.skills), *((a.name, a.chance) for a in record.attacks)]:
        if person and (chance or 0) > 150:
            doubt(name, f"{name[:100]} {chance}% makes no sense for a person.", grave=True)
    return found
