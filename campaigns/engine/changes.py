"""The difference between two documents, as values at paths."""

from collections.abc import Iterator

from campaigns.models import Document
from rules.core.documents import Shift
from rules.core.sheet import WHOLE

Key = tuple[str, int]  # a record's kind and id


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
