"""Tracing a figure, such as HP, through the log: as it was played, and as it would be after a revision.

A difference can be used up on the way. A wound that had healed, or a bullet from before a reload, is not given back.
"""

from collections.abc import Collection, Iterator, Sequence

from campaigns.engine.changes import Key
from campaigns.engine.revisions.past import History, Past
from rules.core.documents import Shift
from rules.core.undoing import Stage


def follow(
    past: Past, key: Key, path: str, place: int, shifts: Sequence[Shift] = (), without: Collection[int] = ()
) -> Iterator[Stage]:
    """Make `shifts` at `place`, and yield each change of one figure from there until today or until none is felt.

    `without` are the places of later events that would not have happened.
    """
    history, rules = from_before_any_revision(past, key, path), past.rules
    by = sum(history.amount(shift, place) for shift in shifts if shift.path == path)
    ratings = [shift for shift in shifts if shift.path != path and rules.is_rating(shift.path)]  # they set its bounds
    unwritten = history.places(other) - history.edited if (other := rules.runs_out_into.get(path)) else set()
    may_part_again = bool(other and ratings)  # another limit, such as Lore, can hide a changed bound until later
    was = would = rules.number(history.before(history.start), path)
    for at in sorted({place, *history.places(path), *unwritten}):
        step, refills, stored = history.move_at(at, path)
        values, same_bounds = [was + step, would + step + by * (at == place)], True
        if values != [stored, stored] or (refills and may_part_again):
            bounds = [history.bounds_after(at, path)] * 2
            if ratings and at >= place:
                bounds[1] = rules.bounds(history.carried(history.after(at), ratings, place, at + 1), path)
            same_bounds = bounds[0] == bounds[1]
            values = [
                high if refills and at != place else max(min(low, stored), min(value, max(high, stored)))
                for value, (low, high) in zip(values, bounds, strict=True)
            ]
        if at in without:
            values[1] = would
        if at >= place:
            paid = bool(other and history.move_at(at, other).by < 0)
            yield Stage(at, (was, values[0]), (would, values[1]), refills, paid)
            if values[0] == values[1] and same_bounds and not may_part_again and at >= max(without, default=0):
                return
        was, would = values


def left_today(past: Past, key: Key, path: str, place: int, shifts: Sequence[Shift]) -> int:
    """How much of a difference in one figure is still there."""
    *_, last = follow(past, key, path, place, shifts)
    ends = [last.was[1], last.would_be[1]]
    if path in past.rules.stops_at:
        least = min(past.rules.stops_at[path], past.rules.number(past[key].today, path))
        ends = [max(least, end) for end in ends]
    return ends[1] - ends[0]


def as_played(past: Past, key: Key, place: int) -> dict[str, int]:
    """By path: the figures that revisions of earlier events have moved, just before a place."""
    paths = {it.path for each in past[key].revisions if each.place < place <= each.seq for it in each.then}
    return {path: next(follow(past, key, path, place)).was[0] for path in paths if past.rules.is_bounded(path)}


def from_before_any_revision(past: Past, key: Key, path: str) -> History:
    """A history that starts before any revision of the figure, since `History.before` does not keep it in bounds."""
    while (earliest := min(past[key].places(path), default=past.start)) < past.start:
        past = past.since(earliest)
    return past[key]
