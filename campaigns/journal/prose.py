"""The Markdown texts on a sheet, and what is left of a text for those who may only read it.

Unlike an entry's, these texts are cut when they are read. One with no markup is never parsed.
"""

import re
from functools import lru_cache

from msgspec.structs import replace

from campaigns.journal.link_syntax import rewritten
from campaigns.journal.secret_passages import has_secrets, public_form
from rules.core.sheet import Sheet

FIELDS = ("description", "private_notes", "keeper_notes")  # and each spell's, as `spells.ID.notes`
MARKUP = re.compile(r"[\[%#*_=+>`~|\\]|(?<![^\W_])-|obsidian:|^[0-9]+[.)]", re.I | re.M)


@lru_cache(maxsize=64)  # a sheet's texts are drawn again at each of its rolls
def has_markup(text: str) -> bool:
    """Most texts have none, and then no parser need look at them. `GM: he lies` is markup too."""
    return bool(MARKUP.search(text)) or has_secrets(text)


@lru_cache(maxsize=32)
def cut(text: str) -> str:
    """Without its secret passages, but with its links as they were written."""
    return public_form(text).text


def without_secrets(text: str) -> str:
    """Each link is only its words, so this needs no query and is the same for every reader."""
    return _without_secrets(text) if has_markup(text) else text


@lru_cache(maxsize=128)  # an open page is drawn again for each reader at each event
def _without_secrets(text: str) -> str:
    return rewritten(cut(text), lambda link: link.words)


def texts_of(sheet: Sheet) -> dict[str, str]:
    spells = {f"spells.{key}.notes": spell.notes for key, spell in sheet.spells.items()}
    return {field: getattr(sheet, field) for field in FIELDS} | spells


def with_text(sheet: Sheet, field: str, text: str) -> Sheet:
    if field in FIELDS:
        return replace(sheet, **{field: text})
    key = field.removeprefix("spells.").removesuffix(".notes")
    return replace(sheet, spells=sheet.spells | {key: replace(sheet.spells[key], notes=text)})


def for_readers(sheet: Sheet) -> Sheet:
    """The two kinds of notes are left as they are: only those who may edit them ever get them."""
    spells = {key: replace(spell, notes=without_secrets(spell.notes)) for key, spell in sheet.spells.items()}
    return replace(sheet, description=without_secrets(sheet.description), spells=spells)
