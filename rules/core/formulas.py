"""Dice as people write them: `2d6+3`, `1D10×10`, `4D6dl1`, `1D6+DB`, and SAN costs such as `1/1D6`."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple, Self

from rules.core.refusal import Refusal
from rules.core.sheet import plain

MOST_DICE = 100
MOST_RANKED = 20  # dice of which some are dropped
MOST_SIDES = 1000
LARGEST_NUMBER = 9999

SIGNS = str.maketrans({"−": "-", "–": "-", "×": "X", "*": "X", "⁄": "/"})
DICE = r"(?P<dice>[0-9]{0,4}) ?D ?(?P<sides>[0-9]{1,4}|%)(?: ?(?P<keep>[KD][HL]|K) ?(?P<count>[0-9]{0,3}))?"
FIGURE = r"(?:(?P<half>HALF (?:OF )?|1/2 ?)|(?P<before>[0-9]{1,3}) ?X ?)?(?P<figure>[^\W\d_](?:[^\W\d_]|[ '])*?)"
TERM = re.compile(
    rf"(?P<sign>[+-]) ?(?:{DICE}|(?P<number>[0-9]{{1,4}})|{FIGURE})"
    r" ?(?:X ?(?P<times>[0-9]{1,3}) ?)?(?:[/÷] ?(?P<divisor>[1-9][0-9]?) ?)?(?=[+-]|$)"
)

# Gives a character's figure by its `plain` name: a number, dice such as a damage bonus, or None if it has none.
Lookup = Callable[[str], int | str | None]


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).upper().translate(SIGNS).split())


class Term(NamedTuple):
    """`dice` dice of `sides` sides, or a `figure`, times `factor`. A plain number is a factor with neither."""

    dice: int
    sides: int
    factor: int
    keep: str = ""  # kh, kl, dh or dl: keep or drop the `how_many` highest or lowest
    how_many: int = 0
    figure: str = ""
    divisor: int = 1

    @property
    def kept(self) -> int:
        return self.how_many if self.keep.startswith("k") else self.dice - self.how_many

    @property
    def keeps_highest(self) -> bool:
        return self.keep in ("kh", "dl")

    def ranked(self, faces: Iterable[int]) -> list[int]:
        """The faces that count come first."""
        return sorted(faces, reverse=self.keeps_highest)

    def scaled(self, amount: int) -> int:
        """A fraction is dropped before the sign is applied, so half of -3 is -1."""
        return abs(self.factor) * amount // self.divisor * (-1 if self.factor < 0 else 1)

    @property
    def extremes(self) -> tuple[int, int]:
        if self.figure:  # not filled in yet, so it could be anything
            return 0, self.scaled(LARGEST_NUMBER)
        return self.scaled(self.kept or 1), self.scaled(self.kept * self.sides or 1)

    def filled(self, lookup: Lookup) -> "Term":
        if not self.figure:
            return self
        if (value := lookup(plain(self.figure))) is None:
            raise Refusal(f"“{self.figure}” is not a number, dice such as 2D6+3, or a figure that this character has.")
        if isinstance(value, str) and (dice := Formula.parse(value).terms[0]).dice:
            return dice._replace(factor=dice.factor * self.factor, divisor=self.divisor)
        return Term(0, 0, self.scaled(int(value)))

    def __str__(self) -> str:
        size = abs(self.factor)
        body = self.figure or (f"{self.dice}D{self.sides}{self.keep}{self.how_many or ''}" if self.dice else "")
        body = body + (f"×{size}" if size != 1 else "") if body else str(size)
        return ("-" if self.factor < 0 else "+") + body + (f"÷{self.divisor}" if self.divisor > 1 else "")


def _term(match: re.Match[str], text: str) -> Term:
    factor, divisor = int(match["sign"] + (match["times"] or "1")), int(match["divisor"] or 1)
    if name := match["figure"]:
        name = name.strip().title() if len(name.strip()) > 3 else name.strip()
        factor, divisor = factor * int(match["before"] or 1), divisor * (2 if match["half"] else 1)
        if abs(factor) > 999 or divisor > 99:
            raise Refusal("A figure is multiplied by 999 at most, and divided by 99 at most.")
        return Term(0, 0, factor, figure=name, divisor=divisor)
    if match["divisor"]:  # 1/2 and 1D4/2 are more likely SAN costs in the wrong place
        raise Refusal(f"“{text}” is not a number or dice such as 2D6+3.")
    if match["number"]:
        if abs(factor) * int(match["number"]) > LARGEST_NUMBER:
            raise Refusal(f"A plain number is at most {LARGEST_NUMBER}.")
        return Term(0, 0, factor * int(match["number"]))
    term = Term(int(match["dice"] or 1), 100 if match["sides"] == "%" else int(match["sides"]), factor)
    if not term.dice or not 2 <= term.sides <= MOST_SIDES:
        raise Refusal(f"“{text}” needs at least one die, of 2 to {MOST_SIDES} sides.")
    if match["keep"]:
        term = term._replace(keep=match["keep"].lower().ljust(2, "h"), how_many=int(match["count"] or 1))
        if not 0 < term.kept < term.dice <= MOST_RANKED:
            raise Refusal(f"“{text}” must keep at least one die and drop at least one, of {MOST_RANKED} at most.")
    return term


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str, *, figures: bool = False) -> Self:
        """With `figures` it may name a character's figures, which `filled` looks up."""
        rest = _tidy(text).replace("SELF-CONTROL", "SELF CONTROL")  # the one usual name whose hyphen is no minus
        rest = rest if rest.startswith(("+", "-")) else "+" + rest
        terms = []
        while rest:
            if not (match := TERM.match(rest)) or (match["figure"] and not figures):
                raise Refusal(f"“{text.strip()}” is not a number or dice such as 2D6+3.")
            terms.append(_term(match, text.strip()))
            rest = rest[match.end() :]
        return cls(tuple(terms))._within_limits()

    def _within_limits(self) -> Self:
        if sum(term.dice for term in self.terms) > MOST_DICE:
            raise Refusal(f"That is more than {MOST_DICE} dice.")
        return self

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")

    @cached_property
    def figures(self) -> list[str]:
        """The names in it."""
        return [term.figure for term in self.terms if term.figure]

    def filled(self, lookup: Lookup) -> Self:
        """With a character's figures in place of their names."""
        return type(self)(tuple(term.filled(lookup) for term in self.terms))._within_limits() if self.figures else self

    @property
    def has_dice(self) -> bool:
        return any(term.dice for term in self.terms)

    @cached_property
    def greatest(self) -> int:
        return sum(max(term.extremes) for term in self.terms)

    @property
    def least(self) -> int:
        return sum(min(term.extremes) for term in self.terms)

    def total(self, throw: Callable[[int], int]) -> int:
        """Add it up from left to right. `throw` takes a die's sides and gives its face."""
        assert not self.figures
        total = 0
        for term in self.terms:
            faces = term.ranked(throw(term.sides) for _ in range(term.dice))
            total += term.scaled(sum(faces[: term.kept]) if faces else 1)
        return total

    def dropped(self, faces: Iterable[int]) -> list[int]:
        """Of the faces that `total` was given, those that did not count."""
        thrown = iter(faces)
        return [face for term in self.terms for face in term.ranked(islice(thrown, term.dice))[term.kept :]]


@dataclass(frozen=True)
class Cost:
    """What a SAN check takes when it is passed, and when it is failed."""

    passed: Formula
    failed: Formula

    @classmethod
    def parse(cls, text: str, *, figures: bool = False) -> Self:
        # Scenario books print the word before or after the figures.
        halves = [half.strip() for half in re.sub(r"^SAN(?= ?[0-9D])|(?<=[0-9%]) ?SAN$", "", _tidy(text)).split("/")]
        if len(halves) != 2 or not all(halves):
            raise Refusal("Write the loss on a pass, a slash, and the loss on a failure: 0/1D6.")
        cost = cls(*(Formula.parse(half, figures=figures) for half in halves))
        if min(cost.passed.greatest, cost.failed.greatest) < 0:
            raise Refusal("A SAN loss cannot be less than 0.")
        return cost

    def __str__(self) -> str:
        return f"{self.passed}/{self.failed}"

    @property
    def figures(self) -> list[str]:
        return self.passed.figures + self.failed.figures

    def filled(self, lookup: Lookup) -> Self:
        return type(self)(self.passed.filled(lookup), self.failed.filled(lookup))
