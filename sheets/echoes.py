"""Dropping the unchanged values ("echoes") from an edit that sends back a fetched sheet.

If they were applied, raising DEX would pin Dodge at its old value, and losing SAN would pin the state of mind.
"""

from typing import Any

from sheets.fields import Echo

ROW_KEYS = ("id", "name", "group")


def without_echoes(patch: Any, current: Any, *, echo: bool = False) -> Any:
    """`current` is the sheet's JSON, as its sender would fetch it now."""
    if isinstance(patch, list) and isinstance(current, list):
        rows = {row["id"]: row for row in current if isinstance(row, dict)}
        return [
            without_echoes(row, rows.get(row.get("id")), echo=echo) if isinstance(row, dict) else row for row in patch
        ]
    if not (isinstance(patch, dict) and isinstance(current, dict)):
        return patch
    echo = echo or isinstance(patch, Echo)
    return {
        key: without_echoes(value, current.get(key), echo=echo)
        for key, value in patch.items()
        if not echo or key in ROW_KEYS or value != current.get(key)
    }


def has_echoes(patch: Any) -> bool:
    inside = patch.values() if isinstance(patch, dict) else patch if isinstance(patch, list) else ()
    return isinstance(patch, Echo) or any(map(has_echoes, inside))
