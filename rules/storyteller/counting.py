"""Counting the successes in a pool of D10s, and the odds of doing so."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple, get_args

from rules.core.refusal import Refusal
from rules.core.world import Options

MOST_REROLLING = 15
Outcome = Literal["success", "failure", "botch"]


class Rolled(NamedTuple):
    successes: int
    outcome: Outcome


def tally(chain: Sequence[int], difficulty: int, mode: str) -> tuple[int, int]:
    """The hits and the 1s of one die and its rerolls. `mode` is the specialty rule, or empty without one."""
    hits = sum(face >= difficulty for face in chain) + (chain.count(10) if mode == "double" else 0)
    return hits, chain.count(1) if mode == "reroll-cancel" else chain[0] == 1


def settle(hits: int, ones: int, bought: int, options: Options) -> Rolled:
    """`bought` successes come from Willpower, and no 1 cancels them."""
    successes = max(0, hits - ones) + bought
    botched = ones > hits if options.botch == "second" else ones and not hits
    return Rolled(successes, "success" if successes else "botch" if botched else "failure")


def chances(
    size: int, options: Options, *, difficulty: int, specialty: bool = False, bought: int = 0, up_to: int = 1
) -> dict[Rolled, Fraction]:
    """The exact chance of each result, where `up_to` successes and more are all alike.

    Endless rerolls of 10s are cut off once there are so many hits that 1s could not bring them under that.
    """
    mode, enough = options.specialty if specialty else "", size + up_to
    if mode.startswith("reroll") and size > MOST_REROLLING:
        raise Refusal(f"With a specialty, odds are worked out for up to {MOST_REROLLING} dice.", "specialty")
    depth = enough if mode.startswith("reroll") else 1
    die: Counter[tuple[int, int]] = Counter()
    for tens in range(depth):
        for face in range(1, 11 if tens == depth - 1 else 10):
            die[tally([10] * tens + [face], difficulty, mode)] += 10 ** (depth - tens - 1)
    pool = Counter({(0, 0): 1})
    for _ in range(size):
        before, pool = pool, Counter()
        for ((hits, ones), ways), ((more_hits, more_ones), more_ways) in product(before.items(), die.items()):
            pool[min(hits + more_hits, enough), ones + more_ones] += ways * more_ways
    found: Counter[Rolled] = Counter()
    for (hits, ones), ways in pool.items():
        successes, outcome = settle(hits, ones, bought, options)
        found[Rolled(min(successes, up_to), outcome)] += ways
    return {rolled: Fraction(ways, pool.total()) for rolled, ways in found.items()}


def odds(size: int, options: Options, *, difficulty: int, specialty: bool, bought: int) -> dict[str, Fraction]:
    found = chances(size, options, difficulty=difficulty, specialty=specialty, bought=bought)
    return dict.fromkeys(get_args(Outcome), Fraction()) | {rolled.outcome: chance for rolled, chance in found.items()}
