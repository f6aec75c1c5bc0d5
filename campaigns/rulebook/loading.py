"""A campaign's rulebook, as the rules are given it."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from campaigns.journal import prose
from campaigns.rulebook.texts import with_texts
from rules.core import house_rules
from rules.core.rulebook import Rulebook, from_contents, preset


@lru_cache(maxsize=64)
def stored_rulebook(preset_name: str, stored: str) -> Rulebook:
    """From the JSON as it is stored, so that a request for an unchanged rulebook decodes nothing.

    A row takes its text to a sheet, whose player reads it whole. So only `contents` has the secret passages.
    """
    book = house_rules.applied(preset(preset_name), msgspec.json.decode(stored))
    public = with_texts(book.contents, prose.cut)
    return book if public == book.contents else replace(from_contents(public, book.preset), contents=book.contents)
