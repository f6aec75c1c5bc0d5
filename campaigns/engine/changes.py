"""The difference between two documents, as values at paths, and putting a value at a path."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from campaigns.models import Document

# These make sense only whole, so a change never reaches inside them.
WHOLE = frozenset({"sanity/passing", "sanity/bout"})

Key = tuple[str, int]  # a record's kind and id


class Shift(NamedTuple):
    """A `Change` that is not a row."""

    path: str
    before: Any
    after: Any

    def reversed(self) -> "Shift":
        return Shift(self.path, self.after, self.before)


Difference = dict[Key, list[Shift]]


def differences(old: Document, new: Document, prefix: str = "") -> Iterator[Shift]:
    for key in old | new:
        before, after, path = old.get(key), new.get(key), prefix + key
        if before == after:
            continue
        if isinstance(before, dict) and isinstance(after, dict) and path not in WHOLE:
            yield from differences(before, after, path + "/")
        else:
            yield Shift(path, before, after)


def value_at(document: Document, path: str) -> Any:
    value: Any = document
    for key in path.split("/"):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def with_value(document: Document, path: str, value: Any) -> Document:
    """A copy with `value` at `path`. None takes the key away. A row that has gone is not brought back by its parts."""
    key, _, rest = path.partition("/")
    if rest:
        return document | {key: with_value(document[key], rest, value)} if document.get(key) is not None else document
    return {name: kept for name, kept in document.items() if name != key} if value is None else document | {key: value}


def overlap(path: str, other: str) -> bool:
    """The empty path is the whole record."""
    return not path or f"{path}/".startswith(f"{other}/") or f"{other}/".startswith(f"{path}/")
