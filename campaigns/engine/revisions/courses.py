"""Tracing a spendable figure, such as HP, through the log: as it was played, and as it would be after a revision.

A difference can be used up on the way. A wound that had healed, or a bullet from before a reload, is not given back.
"""

from collections.abc import Iterator

from campaigns.engine.changes import Key
from campaigns.engine.revisions.past import History, Past
from rules.core.documents import Shift, value_at
from rules.core.undoing import Stage


def follow(past: Past, key: Key, path: str, place: int, by: int) -> Iterator[Stage]:
    """Add `by` to the figure at `place`, and yield each change from there until today or until both values agree."""
    history = _from_before_any_revision(past, key, path)
    was = would = past.rules.number(history.before(history.start), path)
    for at in sorted({place, *history.places(path)}):
        before, after = history.before(at), history.after(at)
        step = past.rules.amount(Shift(path, value_at(before, path), value_at(after, path)), after)
        refills, stored = past.rules.refills(path, before, after), past.rules.number(history.as_stored(at + 1), path)
        values = [was + step, would + step + by * (at == place)]
        if values != [stored, stored]:
            low, high = past.rules.bounds(after, path)
            values = [max(min(low, stored), min(value, max(high, stored))) for value in values]
            values = [high, high] if refills and at != place else values
        if at >= place:
            yield Stage(at, (was, values[0]), (would, values[1]), refills)
            if values[0] == values[1]:
                return
        was, would = values


def left_today(past: Past, key: Key, shift: Shift, place: int) -> int:
    """How much of a difference is still there."""
    *_, last = follow(past, key, shift.path, place, past.rules.amount(shift, past[key].today))
    return last.would_be[1] - last.was[1]


def as_played(past: Past, key: Key, place: int) -> dict[str, int]:
    """By path: the spent figures that revisions of earlier events have moved, just before a place."""
    paths = {it.path for each in past[key].revisions if each.place < place <= each.seq for it in each.then}
    return {path: next(follow(past, key, path, place, 0)).was[0] for path in paths if past.rules.is_spent(path)}


def _from_before_any_revision(past: Past, key: Key, path: str) -> History:
    """A history that starts before any revision of the figure, since `History.before` does not keep it in bounds."""
    while (earliest := min(past[key].places(path), default=past.start)) < past.start:
        past = past.since(earliest)
    return past[key]
