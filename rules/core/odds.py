"""Exact odds, by playing a rule once for each way that its dice can fall.

A rule says which ranges of faces matter (`cuts`), and which dice cannot change its result. Each range is played once,
weighted by its size, so a SAN check of 1D10/1D100 takes about a hundred plays and not millions.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any

import icepool

from rules.core.dice import Dice, Roll
from rules.core.formulas import Formula, Term
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World

Odds = dict[str, Fraction]
Ways = Sequence[tuple[int, Fraction]]
WIDEST = 1000  # the largest allowed gap between a formula's least and greatest totals
MOST_RANKED_FACES = 300


def _die(term: Term) -> Any:
    if not term.dice:
        return term.factor
    if not term.keep:
        return (term.dice @ icepool.d(term.sides)).map(term.scaled)
    if term.dice * term.sides > MOST_RANKED_FACES:
        raise Refusal(f"Odds for dropped dice are worked out only up to {MOST_RANKED_FACES} sides in all.", "loss")
    pool = icepool.d(term.sides).pool(term.dice)
    return (pool.highest(term.kept) if term.keeps_highest else pool.lowest(term.kept)).sum().map(term.scaled)


@lru_cache(maxsize=256)
def _totals(formula: Formula, most: int) -> Ways:
    if formula.greatest - formula.least > WIDEST:
        raise Refusal(f"Odds are worked out only for dice that span {WIDEST} or less.", "loss")
    die: Any = sum(map(_die, formula.terms), icepool.Die([0]))
    return [(total, Fraction(ways, die.denominator())) for total, ways in die.clip(0, most).items()]


class Branching(Dice):
    """Dice for one run of a rule. `path` picks an outcome for each die that matters; later dice take their first."""

    for_odds = True

    def __init__(self, path: list[int]) -> None:
        super().__init__(NO_CHANCE)
        self.path, self.widths, self.weight = path, list[int](), Fraction(1)

    def _choose(self, ways: Ways) -> int:
        if len(self.path) == len(self.widths):
            self.path.append(0)
        value, weight = ways[self.path[len(self.widths)]]
        self.widths.append(len(ways))
        self.weight *= weight
        return value

    def throw(self, sides: int, purpose: str, whose: int | None, cuts: Sequence[int] | None = None) -> Roll:
        if cuts is not None and not cuts:
            return Roll(sides, 1, purpose, whose)
        edges = range(sides + 1) if cuts is None else sorted({0, sides, *(max(0, min(cut, sides)) for cut in cuts)})
        return Roll(
            sides, self._choose([(top, Fraction(top - low, sides)) for low, top in pairwise(edges)]), purpose, whose
        )

    def total(self, formula: Formula, throw: Callable[[int], int], most: int | None) -> int:
        return super().total(formula, throw, most) if most is None else self._choose(_totals(formula, most))


NO_CHANCE = Random(0)  # never drawn from


def every_way(rule: Callable[[Actor], None], sheet: Sheet, world: World) -> Iterator[tuple[Fraction, Actor]]:
    path: list[int] = []
    while True:
        dice = Branching(path)
        actor = Actor(sheet, Play(world, dice))
        rule(actor)
        yield dice.weight, actor
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
