"""The texts of a rulebook's rows that players read, and in which a keeper may write secret passages."""

from collections.abc import Callable

from campaigns.journal import prose
from rules.core.rulebook import Contents, Row

TEXTS = {"occupations": "about", "weapons": "notes", "spells": "notes", "tomes": "notes"}


def with_texts(contents: Contents, cut: Callable[[str], str]) -> Contents:
    def changed(row: Row, field: str) -> Row:
        return row | {field: cut(row[field])} if prose.has_markup(row[field]) else row

    return contents | {
        part: {id: changed(row, field) for id, row in contents[part].items()} for part, field in TEXTS.items()
    }
