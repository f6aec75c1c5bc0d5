"""Exact odds, by playing a rule once for each way that its dice can fall.

A rule says which ranges of faces and totals matter (`cuts` and `Stakes`), and which dice cannot change its result. Each
range is played once or twice, weighted by its size, so a SAN check of 1D10/1D100 takes some twenty plays, not millions.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise
from random import Random
from typing import Any, NamedTuple

from rules.core.dice import Dice, Roll, Stakes
from rules.core.formulas import Formula, Term
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.core.results import Result
from rules.core.sheet import Sheet
from rules.core.world import World

Odds = dict[str, Fraction]
Ways = Sequence[tuple[int, int, int]]  # an outcome, and in how many ways it comes about, out of how many
WIDEST = 1000  # the largest allowed gap between a formula's least and greatest totals
MOST_RANKED_FACES = 300


@lru_cache(maxsize=256)
def _totals(formula: Formula, most: int) -> Ways:
    import icepool  # only when it is needed, to keep the server small

    def rolled(term: Term) -> Any:
        if not term.dice:
            return term.factor
        if not term.keep:
            return (term.dice @ icepool.d(term.sides)).map(term.scaled)
        if term.dice * term.sides > MOST_RANKED_FACES:
            raise Refusal(f"Odds for dropped dice are worked out only up to {MOST_RANKED_FACES} sides in all.", "loss")
        pool = icepool.d(term.sides).pool(term.dice)
        return (pool.highest(term.kept) if term.keeps_highest else pool.lowest(term.kept)).sum().map(term.scaled)

    if formula.greatest - formula.least > WIDEST:
        raise Refusal(f"Odds are worked out only for dice that span {WIDEST} or less.", "loss")
    die: Any = sum(map(rolled, formula.terms), icepool.Die([0]))
    return [(total, ways, die.denominator()) for total, ways in die.clip(0, most).items()]


@lru_cache(maxsize=256)
def _told_apart(formula: Formula, stakes: Stakes) -> Ways:
    """Of the totals between two turns, only the least and the greatest are played."""
    turns = sorted({*stakes.turns, stakes.most})
    stretches = groupby(_totals(formula, stakes.most), lambda outcome: bisect(turns, outcome[0]))
    return [outcome for _, stretch in stretches for outcome in _ends(list(stretch))]


def _ends(stretch: Ways) -> Ways:
    """Each total is shared between the two ends, the nearer taking more. That keeps every chance and every mean."""
    if len(stretch) <= 2:
        return stretch
    (low, _, out_of), (high, _, _) = stretch[0], stretch[-1]
    return [
        (end, sum(ways * abs(total - other) for total, ways, _ in stretch), out_of * (high - low))
        for end, other in [(low, high), (high, low)]
    ]


@lru_cache(maxsize=256)
def _faces(sides: int, cuts: tuple[int, ...]) -> Ways:
    """Each range between two cuts, by its highest face."""
    edges = sorted({0, sides, *(max(0, min(cut, sides)) for cut in cuts)})
    return [(top, top - low, sides) for low, top in pairwise(edges)]


class Branching(Dice):
    """Dice for one run of a rule. `path` picks an outcome for each die that matters; later dice take their first."""

    for_odds = True

    def __init__(self, path: list[int]) -> None:
        super().__init__(NO_CHANCE)
        self.path, self.widths = path, list[int]()
        self.ways = self.out_of = 1

    def _choose(self, outcomes: Ways) -> int:
        if len(self.path) == len(self.widths):
            self.path.append(0)
        value, ways, out_of = outcomes[self.path[len(self.widths)]]
        self.widths.append(len(outcomes))
        self.ways, self.out_of = self.ways * ways, self.out_of * out_of
        return value

    def throw(self, sides: int, purpose: str, whose: int | None, cuts: Sequence[int] | None = None) -> Roll:
        faces = _faces(sides, tuple(range(sides) if cuts is None else cuts))
        return Roll(sides, self._choose(faces) if cuts is None or cuts else 1, purpose, whose)

    def total(self, formula: Formula, throw: Callable[[int], int], stakes: Stakes | None) -> int:
        """Without `stakes` the total cannot matter, so it is the one that every die showing 1 would give."""
        return _with_ones(formula) if stakes is None else self._choose(_told_apart(formula, stakes))


@lru_cache(maxsize=256)
def _with_ones(formula: Formula) -> int:
    return formula.total(lambda sides: 1)


NO_CHANCE = Random(0)  # never drawn from


class Run(NamedTuple):
    """What a rule reported, and the chance that the dice fall so."""

    results: list[Result]
    ways: int
    out_of: int


def every_way(rule: Callable[[Actor], None], sheet: Sheet, world: World) -> Iterator[Run]:
    path: list[int] = []
    while True:
        dice = Branching(path)
        actor = Actor(sheet, Play(world, dice))
        rule(actor)
        yield Run(actor.results, dice.ways, dice.out_of)
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
