"""The odds of a percentile roll, and of what a loss of SAN brings."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from rules.core.odds import Odds, every_way
from rules.core.play import Actor
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity.mind import Condition
from rules.percentile.skills.chance import Chance, Outcome


def of_san_loss(rule: Callable[[Actor], None], sheet: Sheet, world: World) -> Odds:
    """Each kind of disorder counts where it is the worst that begins."""
    odds = dict.fromkeys(
        ["passed", Condition.TEMPORARY, Condition.INDEFINITE, Condition.PERMANENT, "expected_loss"], Fraction()
    )
    for weight, actor in every_way(rule, sheet, world):
        result = actor.result
        odds["expected_loss"] += weight * result["lost"]
        for key in ["passed"] * result.get("passed", False) + [result.get("began")]:
            if key:
                odds[key] += weight
    return {str(key): value for key, value in odds.items()}


def of_check(chance: int, malfunction: int = 100) -> Odds:
    counts = Counter(map(Chance("", chance, malfunction=malfunction).outcome, range(1, 101)))
    return {outcome.value: Fraction(counts[outcome], 100) for outcome in Outcome}
