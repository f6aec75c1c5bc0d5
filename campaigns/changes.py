"""The difference between two documents, as values at paths, and putting a value back."""

from collections.abc import Iterator
from typing import Any

from campaigns.models import Document

# These make sense only whole, so a change never reaches inside them.
WHOLE = frozenset({"sanity/passing", "sanity/bout"})


def differences(old: Document, new: Document, prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
    for key in old | new:
        before, after, path = old.get(key), new.get(key), prefix + key
        if before == after:
            continue
        if isinstance(before, dict) and isinstance(after, dict) and path not in WHOLE:
            yield from differences(before, after, path + "/")
        else:
            yield path, before, after


def value_at(document: Document, path: str) -> Any:
    value: Any = document
    for key in path.split("/"):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def with_value(document: Document, path: str, value: Any) -> Document:
    """A copy with `value` at `path`. None takes the key away."""
    key, _, rest = path.partition("/")
    if rest:
        return document | {key: with_value(document[key], rest, value)}
    return {name: kept for name, kept in document.items() if name != key} if value is None else document | {key: value}


def overlap(path: str, other: str) -> bool:
    """The empty path is the whole record."""
    return not path or f"{path}/".startswith(f"{other}/") or f"{other}/".startswith(f"{path}/")
