"""The odds of what a loss of SAN brings."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from rules.core.odds import Odds, every_way
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.results import SanCheck, SanLoss
from rules.percentile.sanity.mind import Condition


def of_san_loss(rule: Callable[..., None], sheet: Sheet, world: World, /, **inputs: Any) -> Odds:
    """The odds of passing and of each disorder, and the mean loss. An outcome counts only for its worst disorder."""
    odds = dict.fromkeys(
        ["passed", Condition.TEMPORARY, Condition.INDEFINITE, Condition.PERMANENT, "expected_loss"], Fraction()
    )
    for weight, actor in every_way(partial(rule, **inputs), sheet, world):
        loss = find_or_blank(actor.results, SanLoss)
        odds["expected_loss"] += weight * (loss.lost or 0)
        if find_or_blank(actor.results, SanCheck).passed:
            odds["passed"] += weight
        if loss.began:
            odds[loss.began] += weight
    return {str(key): value for key, value in odds.items()}
