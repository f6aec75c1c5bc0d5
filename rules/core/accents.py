"""Letters as someone types them who has no key for an accent."""

import re
import unicodedata

ACCENTS = re.compile("[\u0300-\u036f]")
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def unaccented(text: str) -> str:
    """In lower case too: `Łódź` is `lodz`."""
    if text.isascii():
        return text.lower()
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(PLAIN_LETTERS)
