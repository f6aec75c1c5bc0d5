"""Reading the results of release 0.1.0, which are in its databases and its exports of format 1.

It stored each character's as one object, in the form that REST still gives. Nothing else guesses a type from keys.
"""

from typing import Any

import msgspec

from rules.core.results import Overruled, Result
from rules.dot_sanity import results as dots
from rules.percentile import results as percentile
from rules.storyteller import results as storyteller

FATES = {words: fate for fate, words in percentile.FATE_WORDS.items()}
PURPOSES = {label: purpose for purpose, label in percentile.PURPOSES.items()}
# Once the rolls have taken their keys, each that remains belongs to one of these.
UNMISTAKABLE = (
    percentile.SanCheck, percentile.Rewriting, percentile.Mind, percentile.Discipline, percentile.SanLoss,
    percentile.SanGain, percentile.Attack, percentile.Harm, percentile.Counterattack, percentile.Healing,
    percentile.Improvement, percentile.Observation, percentile.Therapy, percentile.SpellCost, percentile.Study,
    dots.TemporaryGain, dots.Refill, Overruled,
)  # fmt: skip


def read(stored: dict[str, Any]) -> list[Result]:
    left, found = dict(stored), list[Result]()

    def take(kind: type[Result], **known: Any) -> None:
        if fields := {key: left.pop(key) for key in kind.__struct_fields__ if key in left} | known:
            found.append(msgspec.convert(fields, kind))

    if "fate" in left:
        left["fate"] = FATES.get(str(left["fate"]), left["fate"])
    if "successes" in left:
        take(storyteller.PoolRoll)
    if "faces" in left:
        take(storyteller.Damage)
    if "track" in left:
        take(dots.TemporaryLoss, cause="sight" if left.pop("label", None) else "explanation")
    if "winner" in left:
        take(percentile.TraitTest)
    if "outcome" in left:
        take(percentile.Check)
    if "label" in left:
        take(percentile.SanCheck, purpose=PURPOSES.get(str(left.pop("label"))))
    for kind in UNMISTAKABLE:
        take(kind)
    return found
