"""Words as search compares them: without case or accents, and by their starts."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rest_framework.exceptions import ValidationError

from campaigns.journal import link_syntax

LONGEST_QUERY = 200
MOST_TERMS = 12
LONGEST_KEY = 60

# Scripts that put no spaces between words (Thai to Khmer, Japanese, Chinese), and emoji. A word may start anywhere.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\U0001f300-\U0003ffff"
LETTER = f"[^ \n{UNSPACED}]"
TERM = re.compile(f"{LETTER}+|[{UNSPACED}]+")
KEY = re.compile(f"({LETTER}{{1,{LONGEST_KEY}}}){LETTER}*|(?=([{UNSPACED}]{{1,2}}))")
IS_UNSPACED = re.compile(f"[{UNSPACED}]").match
# Soft hyphens and joiners, the vowel points of Hebrew and Arabic, and variation selectors.
IGNORED = re.compile("[\xad\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u200c-\u200f\ufe00-\ufe0f]")


def _is_letter(character: str) -> bool:
    kind = unicodedata.category(character)[0]
    return kind in "LMN" or (kind == "S" and bool(IS_UNSPACED(character)))


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills as characters are met."""

    def __missing__(self, code: int) -> str:
        letters = "" if IGNORED.match(chr(code)) else link_syntax.folded(chr(code)) or " "
        self[code] = "".join(letter if _is_letter(letter) else " " for letter in letters)
        return self[code]


FOLDING = _Folding({ord("\n"): "\n"})


def fold(text: str) -> str:
    """Plain letters, spaces and line ends. Each character folds by itself, so a match can be traced to the text."""
    return text.translate(FOLDING)


def keys_of(text: str) -> list[str]:
    """What the index keeps of a text: each word once or, where there are no spaces, each pair of characters."""
    return list(dict.fromkeys(word or pair for word, pair in KEY.findall(fold(text))))


@dataclass(frozen=True)
class Term:
    """One word of a query, folded."""

    letters: str

    @property
    def keys(self) -> list[str]:
        """A text that matches has a key that starts with each of these. The reverse need not hold."""
        if not IS_UNSPACED(self.letters):
            return [self.letters[:LONGEST_KEY]]
        return list(dict.fromkeys([self.letters[:2], self.letters[-2:]]))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For folded text. The letters come first, because `re` scans quickly for a fixed start."""
        letters = re.escape(self.letters)
        return re.compile(letters if IS_UNSPACED(self.letters) else f"{letters}(?<!{LETTER}{letters})")


def first_terms(query: str, most: int = MOST_TERMS) -> list[Term]:
    """Ignores what is past the limits."""
    return [Term(letters) for letters in dict.fromkeys(TERM.findall(fold(query[:LONGEST_QUERY])))][:most]


def terms_of(query: str) -> list[Term]:
    """Refuses what is past the limits."""
    if len(query) > LONGEST_QUERY:
        raise ValidationError({"q": [f"A search is at most {LONGEST_QUERY} characters long."]})
    if len(terms := first_terms(query, MOST_TERMS + 1)) > MOST_TERMS:
        raise ValidationError({"q": [f"A search has at most {MOST_TERMS} words."]})
    return terms


def matched(terms: list[Term], text: str) -> Iterator[bool]:
    """For each term, whether the text has it."""
    folded = fold(text)
    return (bool(term.pattern.search(folded)) for term in terms)
