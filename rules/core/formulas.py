"""Dice as people write them: `2d6+3`, `1D10×10`, and SAN costs such as `1/1D6`."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from rules.core.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 9999

SIGNS = str.maketrans({"−": "-", "–": "-", "×": "X", "*": "X", "⁄": "/"})
TERM = re.compile(r"([+-]) ?(?:([0-9]{0,4}) ?D ?([0-9]{1,4}|%)|([0-9]{1,4})) ?(?:X ?([0-9]{1,3}) ?)?")


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).upper().translate(SIGNS).split())


class Term(NamedTuple):
    """`dice` dice of `sides` sides, times `factor`. A plain number is a factor with no dice."""

    dice: int
    sides: int
    factor: int

    @property
    def extremes(self) -> tuple[int, int]:
        return self.factor * (self.dice or 1), self.factor * (self.dice * self.sides or 1)

    def __str__(self) -> str:
        size = abs(self.factor)
        body = f"{self.dice}D{self.sides}" + (f"×{size}" if size != 1 else "") if self.dice else str(size)
        return ("-" if self.factor < 0 else "+") + body


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> Self:
        rest = _tidy(text)
        rest = rest if rest.startswith(("+", "-")) else "+" + rest
        terms = []
        while rest:
            if not (match := TERM.match(rest)):
                raise Refusal(f"“{text.strip()}” is not a number or dice such as 2D6+3.")
            sign, dice, sides, number, times = match.groups()
            factor = int(sign + (times or "1"))
            if number:
                if abs(factor) * int(number) > LARGEST_NUMBER:
                    raise Refusal(f"A plain number is at most {LARGEST_NUMBER}.")
                terms.append(Term(0, 0, factor * int(number)))
            else:
                term = Term(int(dice or 1), 100 if sides == "%" else int(sides), factor)
                if not term.dice or not 2 <= term.sides <= MOST_SIDES:
                    raise Refusal(f"“{text.strip()}” needs at least one die, of 2 to {MOST_SIDES} sides.")
                terms.append(term)
            rest = rest[match.end() :]
        if sum(term.dice for term in terms) > MOST_DICE:
            raise Refusal(f"That is more than {MOST_DICE} dice.")
        return cls(tuple(terms))

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")

    @property
    def has_dice(self) -> bool:
        return any(term.dice for term in self.terms)

    @property
    def greatest(self) -> int:
        return sum(max(term.extremes) for term in self.terms)

    @property
    def least(self) -> int:
        return sum(min(term.extremes) for term in self.terms)

    def total(self, throw: Callable[[int], int]) -> int:
        """Add it up from left to right. `throw` takes a die's sides and gives its face."""
        return sum(
            factor * (sum(throw(sides) for _ in range(dice)) if dice else 1) for dice, sides, factor in self.terms
        )


@dataclass(frozen=True)
class Cost:
    """What a SAN check takes when it is passed, and when it is failed."""

    passed: Formula
    failed: Formula

    @classmethod
    def parse(cls, text: str) -> Self:
        # Scenario books print the word before or after the figures.
        halves = [half.strip() for half in _tidy(text).removeprefix("SAN").removesuffix("SAN").split("/")]
        if len(halves) != 2 or not all(halves):
            raise Refusal("Write the loss on a pass, a slash, and the loss on a failure: 0/1D6.")
        cost = cls(*map(Formula.parse, halves))
        if min(cost.passed.greatest, cost.failed.greatest) < 0:
            raise Refusal("A SAN loss cannot be less than 0.")
        return cost

    def __str__(self) -> str:
        return f"{self.passed}/{self.failed}"
