"""The odds of what a loss of SAN brings."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any

from rules.core.odds import Odds, every_way
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.results import SanCheck, SanLoss
from rules.percentile.sanity.mind import Condition


def of_san_loss(rule: Callable[..., None], sheet: Sheet, world: World, /, **inputs: Any) -> Odds:
    """The odds of passing and of each disorder, and the mean loss. An outcome counts only for its worst disorder."""
    runs = list(every_way(partial(rule, **inputs), sheet, world))
    out_of = lcm(*(run.out_of for run in runs))  # whole numbers add up many times faster than fractions
    ways = dict.fromkeys(["passed", Condition.TEMPORARY, Condition.INDEFINITE, Condition.PERMANENT, "expected_loss"], 0)
    for run in runs:
        loss, weight = find_or_blank(run.results, SanLoss), run.ways * out_of // run.out_of
        ways["expected_loss"] += weight * (loss.lost or 0)
        if find_or_blank(run.results, SanCheck).passed:
            ways["passed"] += weight
        if loss.began:
            ways[loss.began] += weight
    return {str(key): Fraction(count, out_of) for key, count in ways.items()}
