"""What lets a later import tell which side has changed a value: a digest of it as it was, on each side."""

from hashlib import blake2b
from typing import Any

import msgspec
from django.utils.crypto import salted_hmac

from campaigns.models import JournalEntry
from sheets.formats.node import storable

ENTRY_FIELDS = ("title", "text", "kind", "folder", "tags", "aliases", "due", "pictures", "pdf")
LENGTH = 12

# For each field, its digest in the file and its digest here. They differ for pictures, which we keep in another form.
Base = dict[str, list[str]]


def hasher(content: bytes = b"") -> blake2b:
    """For the `digest` of a file that comes in pieces."""
    return blake2b(content, digest_size=LENGTH // 2)


def digest(value: Any) -> str:
    value = storable(value).strip() if isinstance(value, str) else value
    content = value if isinstance(value, bytes) else msgspec.json.encode(value, order="sorted")
    return hasher(content).hexdigest()


def entry_values(entry: JournalEntry) -> dict[str, Any]:
    """With no ids, which change when a campaign is moved."""
    return {key: getattr(entry, key) for key in ENTRY_FIELDS} | {"pictures": entry.file_names, "pdf": bool(entry.pdf)}


def identity(campaign_id: int, entry_id: int) -> str:
    """Signed, because another site's export has the same numbers for other things."""
    return salted_hmac("journal-export", f"{campaign_id} {entry_id}", algorithm="sha256").hexdigest()[:LENGTH]


def stamp(entry: str, in_file: dict[str, Any], here: dict[str, Any]) -> str:
    """For an exported file: its entry's `identity`, and the base to merge it against if it comes back."""
    pairs = ([digest(in_file[key]), digest(here[key])] for key in ENTRY_FIELDS)
    return " ".join([entry, *("/".join(dict.fromkeys(pair)) for pair in pairs)])


def identity_in(stamp: str) -> str:
    return stamp.partition(" ")[0]


def base_in(stamp: str) -> Base:
    pairs = (pair.split("/") for pair in stamp.split()[1:])
    return {key: [pair[0], pair[-1]] for key, pair in zip(ENTRY_FIELDS, pairs, strict=False)}
