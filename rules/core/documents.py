"""A record as plain data, whose values are named by paths such as `skills/dodge/value`."""

from typing import Any, NamedTuple

Document = dict[str, Any]


class Shift(NamedTuple):
    """A change of the value at one path."""

    path: str
    before: Any
    after: Any

    def reversed(self) -> "Shift":
        return Shift(self.path, self.after, self.before)


def value_at(document: Document, path: str) -> Any:
    value: Any = document
    for key in path.split("/"):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def with_value(document: Document, path: str, value: Any) -> Document:
    """A copy with `value` at `path`. None deletes the key. If a parent key is missing, nothing changes."""
    key, _, rest = path.partition("/")
    if rest:
        return document | {key: with_value(document[key], rest, value)} if document.get(key) is not None else document
    return {name: kept for name, kept in document.items() if name != key} if value is None else document | {key: value}


def overlap(path: str, other: str) -> bool:
    """Whether one path equals or contains the other. An empty `path` is the whole record."""
    return not path or f"{path}/".startswith(f"{other}/") or f"{other}/".startswith(f"{path}/")
