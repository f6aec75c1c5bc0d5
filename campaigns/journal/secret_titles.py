"""The titles that mark a passage as a secret: Secrets, GM notes, Keeper's notes, or the like."""

import html
import re
import unicodedata

GM = r"(?:g ?m|d ?m|game ?master|dungeon master)(?: ?s)?"  # unlike a keeper, who may have a cottage
ROLE = rf"(?:{GM}|(?:keeper|storyteller|narrator|referee)(?: ?s)?)"
MATTER = r"(?:notes?|info\w*|details?|background|history|knowledge|lore|stuff|truth)"
ADVICE = r"(?:only|secret|eyes|section|summary|overview|introduction|briefing|tips?|advice)"
SECRET = re.compile(
    rf".*\bsecrets\b.*|(?:(?:the|a|his|her|its|their|.* s) )?(?:dark )?secret(?: {MATTER})?"
    rf"|spoilers?|hidden(?: {MATTER})?|(?:private|st) notes?|behind the screen"
    rf"|(?:the |for |for the )?(?:{ROLE} ?(?:{MATTER}|{ADVICE})\b|{GM} (?!s$)).*"
    rf"|(?:\w+ )?(?:for|to) (?:the )?{ROLE}(?: only)?|not for (?:the )?players"
)
# A label that is not in bold must say whom it is for: a letter may well have a line that begins "Secret:".
READER = r"(?:gm|dm|keeper|storyteller)"
ASIDE = rf"(?<=[(\[]){READER}"  # "[GM: he lies]", where a bare "GM:" may name who is speaking
FOR_THE_KEEPER = rf"{READER}(?:['’]?s)?[ -](?:notes?|only)|notes? (?:for|to) (?:the )?{READER}|{ASIDE}"
COMMENT = re.compile(r"%%.*?%%|<!--.*?(?:-->|$)", re.M)
BETWEEN_TITLES = re.compile(r"[:(),/&|\n–—]| - | and ")


def _parts(title: str) -> list[str]:
    title = unicodedata.normalize("NFKD", html.unescape(COMMENT.sub("", title))).casefold()
    return [" ".join(re.findall(r"[a-z]+", part[:200])) for part in BETWEEN_TITLES.split(title)]


def is_secret_label(label: str) -> bool:
    """A bare role is not one, since it may name who is speaking: `**GM:** The door opens.`"""
    return any(map(SECRET.fullmatch, _parts(label)))


def is_secret_title(title: str) -> bool:
    return any(SECRET.fullmatch(part) or re.fullmatch(ROLE, part) for part in _parts(title))
