"""Storing the changes of a long text compactly. Someone who is writing saves nearly the same text over and over.

Such a change is compressed against an earlier one, its base, which is compressed alone. Bases never chain, so
reading any change takes at most two rows.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
import zstandard

from campaigns.models import Change

LONG = 500  # characters
MANY = 10
DRIFT = 8  # a change that compresses to more than 1/DRIFT of its text's length becomes the new base


def _dictionary(base: bytes | None) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(zstandard.decompress(base), zstandard.DICT_TYPE_RAWCONTENT) if base else None


def _size(change: Change) -> int:
    return max(len(text) if isinstance(text, str) else 0 for text in (change.before, change.after))


def _is_long(change: Change) -> bool:
    return _size(change) >= LONG and "/" not in change.path


def all_packed(changes: list[Change]) -> list[Change]:
    """The rows to store. Those of an event with many long texts are each packed alone, to save a query for each."""
    alone = sum(map(_is_long, changes)) > MANY
    return [packed(change, alone=alone) for change in changes]


def packed(change: Change, *, alone: bool = False) -> Change:
    """The row to store for a change."""
    if not _is_long(change):
        return change
    where = {"kind": change.kind, "record": change.record, "path": change.path}
    both = msgspec.json.encode([change.before, change.after])
    if not alone and (base := _latest_base(where)):
        small = zstandard.ZstdCompressor(level=7, dict_data=_dictionary(base[1])).compress(both)
        if len(small) <= _size(change) // DRIFT:
            return Change(event_id=change.event_id, **where, packed=small, base=base[0])
    return Change(event_id=change.event_id, **where, packed=zstandard.compress(both))


def _latest_base(where: dict[str, Any]) -> tuple[int, Any] | None:
    bases = Change.objects.filter(**where, packed__isnull=False, base=None).order_by("event")
    return bases.values_list("pk", "packed").last()


def bases_of(ids: Iterable[int | None]) -> dict[int | None, Any]:
    wanted = set(filter(None, ids))
    return dict(Change.objects.filter(pk__in=wanted).values_list("pk", "packed")) if wanted else {}


def _texts(packed: bytes, base: bytes | None) -> list[Any]:
    return msgspec.json.decode(zstandard.ZstdDecompressor(_dictionary(base)).decompress(packed), type=list)


def unpack(changes: list[Change]) -> list[Change]:
    """Fills in `before` and `after` on rows as they were fetched."""
    bases = bases_of(change.base for change in changes)
    for change in changes:
        if change.packed:
            change.before, change.after = _texts(bytes(change.packed), bases.get(change.base))
    return changes


@dataclass(frozen=True)
class PackedText:
    """A text left compressed until `text_of` is called, for code that loads many changes and reads few."""

    packed: bytes
    base: bytes | None
    which: int  # 0: before, 1: after


def text_of(value: Any) -> Any:
    return _texts(value.packed, value.base)[value.which] if isinstance(value, PackedText) else value
