"""A campaign's rulebook, as the rules are given it."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from campaigns.journal import prose
from rules.core import house_rules
from rules.core.rulebook import Rulebook, preset


@lru_cache(maxsize=64)
def stored_rulebook(preset_name: str, stored: str) -> Rulebook:
    """From the JSON as it is stored, so that a request for an unchanged rulebook decodes nothing.

    A spell takes its notes to a sheet, whose player reads them whole. So only `contents` has their secret passages.
    """
    book = house_rules.applied(preset(preset_name), msgspec.json.decode(stored))
    marked = {key: spell for key, spell in book.spells.items() if prose.MARKUP.search(spell.notes)}
    public = {key: replace(spell, notes=prose.cut(spell.notes)) for key, spell in marked.items()}
    return replace(book, spells=book.spells | public) if public else book
