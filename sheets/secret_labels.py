"""The words that label something as the keeper's. The journal and the stat-block reader both look for them."""

import html
import re
import unicodedata

GM = r"g\.?m\.?|d\.?m\.?|(?:game|dungeon)\W?master|[gd]\sm"
ROLE = rf"(?:{GM}|kp|st|keeper|storyteller|referee)(?:['’]?s['’]?)?"
ADJECTIVE = "secret|hidden|private"
MATTER = r"(?:notes?|info(?:rmation|s)?|details?|background|history|knowledge|lore|stuff|truth|asides?|comments?)"
ADVICE = r"(?:only|secrets?|eyes|section|summary|overview|introduction|briefing|tips?|advice|hints?|reminders?)"
LABELS = (
    rf"(?:for )?(?:{ROLE}|narrator(?:['’]?s)?) (?:{MATTER}|{ADVICE})(?: only)?",
    rf"(?:(?:{MATTER}|only) (?:for|to)|for) (?:the )?(?:{ROLE}|narrator)(?: eyes)?(?: only)?",
    rf"(?:not for|(?:{ADJECTIVE}|hide|keep) from|do(?: not|n['’]?t) (?:show|tell|share with)) (?:the )?players?",
    r"do(?: not|n['’]?t) read aloud|behind the screen",
    rf"(?:{ADJECTIVE})(?: {MATTER})?|secrets|spoilers?|{ROLE}",
)
LABEL = f"(?:{'|'.join(LABELS)})".replace(" ", r"[ \xa0_-]?")  # GM only, gm-only, GM_only or GMonly
SURE_LABEL = rf"(?:{GM}|{ROLE} (?:notes?|only))\b"  # no sentence about the story has one before a colon
LABELLED = re.compile(rf"(?<![a-z]){LABEL}(?![a-z])")

# A title can say more than a label. Only a GM is sure to be one of us: a keeper may have a cottage.
TITLE = re.compile(
    rf"{LABEL}|.*\bsecrets\b.*|(?:(?:the|a|his|her|its|their|.*'s) )?(?:dark )?secret(?: {MATTER})?"
    rf"|(?:the |for |for the )?(?:(?:{ROLE}|narrator'?s?) ?(?:{MATTER}|{ADVICE})\b|(?:{GM})'?s? ).*"
    rf"|(?:\w+ )?(?:for|to) (?:the )?{ROLE}(?: only)?"
)
INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
LONG_REFERENCE = re.compile(r"&#\d{9,}")  # it is no character, and `html.unescape` raises on thousands of digits
COMMENT = re.compile(r"%%.*?%%|<!--.*?(?:-->|$)", re.M)
BETWEEN_TITLES = re.compile(r"[:(),/|\n–—#\[\]{}]| - |(?<!private )(?:&|\band )")  # not in Private and confidential
WORD = re.compile(r"(?<![a-z0-9])[a-z]+(?:'[st])?")  # the 21st has no ST


def _folded(text: str) -> str:
    text = html.unescape(LONG_REFERENCE.sub("", text))
    return (text if text.isascii() else unicodedata.normalize("NFKD", INVISIBLE.sub("", text))).casefold()


def is_secret_title(title: str) -> bool:
    """Any part of it will do: The cellar (GM only)."""
    parts = BETWEEN_TITLES.split(_folded(COMMENT.sub("", title)).replace("’", "'"))
    return any(TITLE.fullmatch(" ".join(WORD.findall(part[:200]))) for part in parts)


def has_label(text: str) -> bool:
    """Anywhere, even as an ordinary word."""
    return bool(LABELLED.search(_folded(text)))
