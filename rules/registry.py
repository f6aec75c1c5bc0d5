"""Every ruleset, by the key that a campaign stores."""

from rules.core.results import Overruled, Result
from rules.core.ruleset import Ruleset
from rules.percentile.ruleset import PERCENTILE
from rules.storyteller.ruleset import STORYTELLER

RULESETS: dict[str, Ruleset] = {ruleset.key: ruleset for ruleset in (PERCENTILE, STORYTELLER)}
DEFAULT: Ruleset = PERCENTILE  # for a campaign that names none
RESULTS: tuple[type[Result], ...] = tuple(
    dict.fromkeys([Overruled, *(kind for ruleset in RULESETS.values() for kind in ruleset.results)])
)
