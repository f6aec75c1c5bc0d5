"""Words that have no place in the 1920s or the present day."""

import re
from html import unescape

OF_THE_2040S = re.compile(
    r"(?i:\b(?:204\d|hyper\w+|lise|inlink|off-link|link rating|psychostructure|braincase\w*|cyber\w*|smallfire|hightech"
    r"|reputations?|citizen\w*|marginal|urban|wealth|surgery|drone|implant|deep therapy|rehabilitation|reprogram\w*"
    r"|imbalanced?|states? of mind|quick thinking|moves? up|further actions?|double (?:block|strike)|riposte)\b)"
    r"|\b(?:Order|Survival)\b|Disorder \d"
)
AFTER_THE_1920S = re.compile(r"computer|electronics|assault rifle|9mm", re.IGNORECASE)
SPOKEN = r'(?:aria-label|title|placeholder|alt|<option value)="([^"]*)"'
# The settings do describe the switches.
SWITCHES = ("Trait Sanity: Order, Disorder and states of mind", "Basic: ripostes", "Each 10 DEX buy")


def out_of_time(html, preset):
    words = unescape("\n".join([re.sub("<[^>]+>", "\n", html), *re.findall(SPOKEN, html)]))
    patterns = [OF_THE_2040S, AFTER_THE_1920S] if preset == "1920s" else [OF_THE_2040S]
    lines = (line.strip() for line in words.splitlines() if any(each.search(line) for each in patterns))
    return {line for line in lines if not line.startswith(SWITCHES)}
