"""How a scenario calls for dot sanity's losses, and for pools of dice."""

import re
from functools import lru_cache

from endtimes.web.prose.rolling_text import CALLED, ELSE, Phrase, any_of
from sheets.fields import Json

LOSS = Phrase(
    re.compile(
        r"(?<!SAN )(?P<key>(?:\b[Ss]anity [Ll]oss|\bLoss|\bLOSS)(?: [Nn]umber)?:? (?P<loss>10|[0-9])"
        r"|(?:(?<=\b[Aa] )|(?<=\b[Aa]n ))(?P<in_front>10|[0-9]) Loss)(?![\w%]| ?/|[-.,:][0-9])"
    ),
    lambda found: {"loss": int(found["loss"] or found["in_front"])},
    "sanity-loss",
    "dots",
)
NUMBERS = {
    word: str(n) for n, word in enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2)
}
# It may come later in the sentence, so long as no other roll comes between.
DIFFICULTY = (
    rf"(?=(?:vs\.|(?!\b(?i:roll|check|test)s?\b)[^.;!?+{ELSE}]){{0,100}}?"
    rf"\b(?i:diff(?:iculty|\.)?(?: of| is|:)?) ?(?P<difficulty>10|[2-9]|{any_of(NUMBERS)})\b|)"
)


@lru_cache(maxsize=16)
def pools(traits: tuple[str, ...], former: tuple[tuple[str, str], ...]) -> tuple[Phrase, ...]:
    names = {was.lower(): now for was, now in former} | {name.lower(): name for name in traits}
    spellings = names | NUMBERS
    trait = rf"(?:{any_of(names)}|[A-Z]\w{{1,30}} Lore)"

    def inputs(found: re.Match[str]) -> Json:
        given = {key: value for key, value in found.groupdict().items() if value and key != "key"}
        return {key: spellings.get(value.lower(), value) for key, value in given.items()}

    patterns = (
        rf"\b(?P<key>(?P<attribute>{trait}) ?\+ ?(?P<ability>{trait}))\b(?:{CALLED})?{DIFFICULTY}",
        rf"\b(?=[A-Z])(?P<key>(?P<attribute>{trait})){CALLED}{DIFFICULTY}",
        rf"\b(?i:rolls?)(?: for| their)? (?=[A-Z])(?P<key>(?P<attribute>{trait}))\b(?! ?\+){DIFFICULTY}",
    )
    return tuple(Phrase(re.compile(pattern), inputs, "pool-roll") for pattern in patterns)
