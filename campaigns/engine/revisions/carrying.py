"""Applying a change made at an earlier event to a later version of the document, by a game's `UndoRules`."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from campaigns.journal import markdown
from rules.core.documents import Document, Shift, value_at, with_value
from rules.core.sheet import Sheet
from rules.core.undoing import UndoRules, with_items_changed


def same(one: Any, other: Any) -> bool:
    """Times are left out, because putting the clock back moves them and changes nothing else."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(same(one.get(key), other.get(key)) for key in (one.keys() | other.keys()) - {"since", "until"})
    return bool(one == other)


def carried(
    rules: UndoRules,
    document: Document,
    shifts: list[Shift],
    place: int,
    *,
    touched: Callable[[Shift], bool],
    typed: Callable[[str], bool] = lambda path: False,
    amount: Callable[[Shift], int] | None = None,
) -> Document:
    """`shifts` arose at event number `place`. Figures may end outside their bounds: see `bounded`.

    `touched` tells whether a later event has changed a value, and `typed` whether someone has set it by hand.
    `amount` tells how far a figure moved at `place`, if `document` may no longer show that.
    """
    by_path = {shift.path: shift for shift in shifts}
    result = _carry_pictures(rules.carry_first(document, by_path, place, touched), by_path, touched)
    for path, shift in by_path.items():
        value = value_at(document, path)
        if path in rules.lists:
            value = rules.merged(value or (), shift)
        elif not rules.is_counted(path):
            value = _after_a_touch(rules, value, shift, typed) if touched(shift) else shift.after
        elif value == shift.before:
            value = shift.after
        elif not (rules.is_rating(path) and typed(path)):
            by = amount(shift) if amount else rules.amount(shift, document)
            value = _as_stored(rules, path, rules.number(document, path) + by)
        result = with_value(result, path, value)
    return rules.carry_last(result, by_path, place)


def _carry_pictures(document: Document, shifts: dict[str, Shift], touched: Callable[[Shift], bool]) -> Document:
    """A journal entry's text names its pictures by number, so apply both together and pop them from `shifts`."""
    if "pictures" not in shifts or not any(touched(shifts[path]) for path in ("pictures", "text") if path in shifts):
        return document
    shifts.pop("text", None)  # that change only renumbered the pictures that the entry had then
    pictures = with_items_changed(document["pictures"], shifts.pop("pictures"))
    text = markdown.renumbered(document["text"], document["pictures"], pictures)
    return document | {"pictures": pictures, "text": text}


def _after_a_touch(rules: UndoRules, value: Any, shift: Shift, typed: Callable[[str], bool]) -> Any:
    """For a value that a later event also changed: keep it, but still move a counted row's count by the difference."""
    if not (value and (counted := rules.count_in(shift.path))):
        return value
    part, most = counted
    if rules.is_rating(path := f"{shift.path}/{part}") and typed(path):
        return value
    count = value[part] + (shift.after or {}).get(part, 0) - (shift.before or {}).get(part, 0)
    return value | {part: min(count, most)} if count > 0 else None


def _as_stored(rules: UndoRules, path: str, count: int) -> int | None:
    return None if not count and path.startswith(rules.absent_at_zero) else count


def bounded(rules: UndoRules, document: Document, paths: Iterable[str]) -> Document:
    """Clamp a character's figures at `paths` to their bounds, then apply the limits that figures set on each other."""
    for path in paths:
        if rules.is_counted(path) and (value := value_at(document, path)) is not None:
            low, high = rules.bounds(document, path)
            document = with_value(document, path, _as_stored(rules, path, max(low, min(value, high))))
    return document | rules.within_limits(msgspec.convert(document, Sheet)).document()
