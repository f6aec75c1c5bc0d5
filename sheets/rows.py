"""Merging a list of edited rows into the rows that a sheet has."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, new_id, plain
from sheets.fields import MOST_ROWS

Patch = dict[str, Any]


class Named(Protocol):
    @property
    def name(self) -> str: ...


Row = TypeVar("Row", bound=Named)


def merged(
    field: str,
    rows: dict[str, Row],
    patches: Iterable[Patch],
    create: Callable[[str], Row],
    update: Callable[..., Any] = replace,
    id_from: Callable[[str], str] = str,
) -> dict[str, Row]:
    """Each patch finds its row by `id`, or else by `name`, or else makes one, with an id made of `id_from(name)`."""
    result = dict(rows)
    ids = {plain(row.name): row_id for row_id, row in rows.items()}
    for patch in patches:
        values = dict(patch)
        sent_id, remove, name = values.pop("id", None), values.pop("remove", False), values.get("name", "")
        namesake = ids.get(plain(name))
        # An id from another sheet must not find a row that this same edit has just made.
        if sent_id in rows and sent_id in result:
            row_id = sent_id
        elif namesake:
            row_id = namesake
            del values["name"]
        else:
            require_new_row(patch, "on this sheet", field)
            row_id = new_id(id_from(name), rows.keys() | result.keys())
            result[row_id] = create(name)
        if namesake not in (None, row_id):
            raise Refusal(f"“{name}” is on the sheet already.", field)
        ids.pop(plain(result[row_id].name), None)
        if remove:
            del result[row_id]
        else:
            result[row_id] = update(result[row_id], **values)
            ids[plain(result[row_id].name)] = row_id
    if len(result) > max(MOST_ROWS, len(rows)):  # play or an undo may have taken it past that
        raise Refusal(f"A sheet holds at most {MOST_ROWS} of these.", field)
    return result


def require_new_row(patch: Patch, where: str, field: str | None = None) -> None:
    """A patch that has found no row can only make one, for which it needs a name."""
    name = patch.get("name", "")
    if not name or patch.get("remove"):
        gone = f"{f'“{name}”' if name else 'That'} is not {where}. Someone may have removed it."
        raise Refusal(gone if name or patch.get("id") else "Give it a name.", field)


def as_sent(sheet: Sheet, patch: Patch, *fields: str) -> Sheet:
    """For fields that nothing else hangs on."""
    return replace(sheet, **{key: patch[key] for key in fields if key in patch})


def within(field: str, sent: int, before: int, most: int) -> int:
    """Refuse a changed value that is over the maximum. An unchanged one is clamped, as the maximum may have fallen."""
    if sent > most and sent != before:
        raise Refusal(f"{sent} is over the maximum, {most}.", field)
    return min(sent, most)


def nested(keys: list[str], value: Any) -> Any:
    """The edit that puts `value` under these keys."""
    for key in reversed(keys):
        value = {key: value}
    return value
