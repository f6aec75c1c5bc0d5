"""The average of a bestiary's roll for a characteristic."""

import re

from rules.core.formulas import Formula
from rules.core.refusal import Refusal

TIMES = re.compile(r"(?:(\d{1,2})[x×*])?([^x×*]+)(?:[x×*](\d{1,2}))?")


def average(roll: str) -> int | None:
    """Rounded down. A factor covers the whole roll, since books print `2D6+6 ×5` for (2D6+6)×5."""
    match = TIMES.fullmatch(re.sub(r"[\s()]", "", roll[:100].lower()))
    if not match:
        return None
    try:
        dice = Formula.parse(match[2])
    except Refusal:
        return None
    return (dice.least + dice.greatest) * int(match[1] or 1) * int(match[3] or 1) // 2
