"""How a scenario calls for the percentile game's rolls."""

import re
from functools import lru_cache

from endtimes.web.prose.rolling_text import CALLED, DIE, SUM, Phrase, any_of
from rules.core.formulas import Cost
from rules.core.sheet import CHARACTERISTICS
from rules.percentile.figures import NAMED_ROLLS
from sheets.fields import Json

COST = rf"(?<![\w/.])(?P<key>{SUM} ?/ ?{SUM})(?![\w/%]|\.[0-9])"
SANITY = r"\b(?i:san|sanity)\b"
LARGEST_PLAIN_LOSS = 10  # “SAN 45/60” is someone's figures
FRACTIONS = {"hard": "half", "extreme": "fifth"}
NAMES = tuple(map(str.upper, CHARACTERISTICS))


def _cost(found: re.Match[str]) -> Json | None:
    cost = Cost.parse(found["key"])
    likely = cost.failed.has_dice or cost.failed.greatest <= LARGEST_PLAIN_LOSS
    return {"loss": str(cost)} if likely and cost.passed.greatest <= cost.failed.greatest else None


LOSSES = tuple(
    Phrase(re.compile(pattern), _cost, "san-check", "san")
    for pattern in (
        rf"(?P<whole>{SANITY}(?i: (?:loss|roll|check|test|costs?|points?|of|for|is)){{0,3}}:? ?{COST})",
        rf"{SANITY}(?i: (?:loss|roll|check|test)){{0,2}}:? ?[(\[,–—-] ?{COST}",
        rf"(?P<whole>{COST} (?:points? of )?{SANITY})",
        rf"(?<![\w/.])(?=[0-9] ?/ ?{DIE}){COST}",  # nothing else is written like 1/1D6
    )
)
MULTIPLE = Phrase(
    re.compile(rf"\b(?P<key>(?P<name>{'|'.join(NAMES)}) ?[×xX*] ?(?P<times>10|[1-9]))(?!\w)"),
    lambda found: {"skill": found["name"], "times": int(found["times"])},
    "skill-check",
)


@lru_cache(maxsize=16)
def checks(skills: tuple[str, ...], former: tuple[tuple[str, str], ...]) -> tuple[Phrase, ...]:
    spellings = {was.lower(): now for was, now in former}
    spellings |= {name.lower(): name for name in (*skills, *NAMES, *NAMED_ROLLS)}
    name = any_of(spellings)
    degree = r"(?:\b(?P<degree>[Hh]ard|[Ee]xtreme) )?"

    def inputs(found: re.Match[str]) -> Json | None:
        """A name of one word needs its capital, or “a test drive” and “a spot check” would roll."""
        skill = spellings.get(found["key"].lower())
        if not skill or (found["key"].islower() and " " not in skill):
            return None
        return {"skill": skill} | ({"fraction": FRACTIONS[found["degree"].lower()]} if found["degree"] else {})

    patterns = (
        rf"(?P<whole>{degree}\b(?P<key>{name}))(?=(?:(?:, |,? or |,? and |/){name}){{0,3}}{CALLED})",
        rf"\b(?i:rolls?)(?: (?:for|against|on|under))?(?: their)? (?P<whole>{degree}(?P<key>{name}))\b",
    )
    return MULTIPLE, *(Phrase(re.compile(pattern), inputs, "skill-check") for pattern in patterns)
