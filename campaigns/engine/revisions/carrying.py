"""Carrying a difference from the time at which it arose to a later document.

Counted figures move by the difference, and lists gain and lose their items. Any other value is replaced, unless
something has touched it since.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from campaigns.engine.changes import Shift, value_at, with_value
from campaigns.journal import markdown
from campaigns.models import Document
from rules.core.sheet import Sheet, Skill
from rules.core.world import World
from rules.dot_sanity import track
from rules.percentile import figures
from rules.percentile.sanity.traits import HIGHEST_SAN
from rules.percentile.skills import values
from rules.storyteller import health

Bounds = Callable[[Sheet, str], tuple[int, int]]  # takes the id of the row, if the figure is in one
UNBOUNDED = 2**62

SPENT: dict[str, Bounds] = {
    "hp": lambda sheet, _: (figures.LOWEST_HP, figures.max_hp(sheet)),
    "tended": lambda *_: (0, UNBOUNDED),
    "mp": lambda sheet, _: (0, figures.max_mp(sheet)),
    "sanity/(?:current|cut)": lambda *_: (0, HIGHEST_SAN),
    "dot_sanity/temporary": lambda sheet, _: (0, track.max_temporary(sheet)),
    "dot_sanity/willpower/temporary": lambda sheet, _: (0, sheet.dot_sanity.willpower.permanent),
    "damage/[a-z]+": lambda *_: (0, len(health.LEVELS)),
    "weapons/([^/]+)/loaded": lambda sheet, row: (0, sheet.weapons[row].holds),
    "pools/([^/]+)/current": lambda sheet, row: (0, sheet.pools[row].max),
    "skills/[^/]+/ticks|secret_ticks/[^/]+": lambda *_: (0, UNBOUNDED),
    "(?:secret_)?effects/(?:used-to|working)-[^/]*/amount": lambda *_: (0, UNBOUNDED),
}
# Rules count these up and down too. But one that somebody has typed since is meant as it stands.
RATINGS: dict[str, Bounds] = {
    "skills/[^/]+/value|characteristics/[a-z]+": lambda *_: (0, 999),
    "sanity/score": lambda *_: (0, HIGHEST_SAN),
    "sanity/(?:order|disorder)|dot_sanity/(?:permanent|humanity)|virtues/[a-z_]+": lambda *_: (0, 10),
    "lores/[^/]+/dots": lambda *_: (0, 10),
    "derangements/[^/]+/dots": lambda *_: (1, track.WORST),
}
# Rows that are little more than a count, and which part of them it is.
COUNTED_ROWS = {"(?:secret_)?effects/(?:used-to|working)-[^/]*": "amount", "(?:derangements|lores)/[^/]+": "dots"}
LOSSES, DISORDER = "sanity/losses", "sanity/bout"
LISTS = ("wounds", "dot_sanity/owed", LOSSES)

_FIGURES = [(re.compile(pattern), bounds) for pattern, bounds in (SPENT | RATINGS).items()]
_COUNTED = re.compile("|".join(["clock", *SPENT, *RATINGS]))
_SPENT = re.compile("|".join(SPENT))
_RATING = re.compile("|".join(RATINGS))


def is_counted(path: str) -> bool:
    return bool(_COUNTED.fullmatch(path))


def is_spent(path: str) -> bool:
    return bool(_SPENT.fullmatch(path))


def bounds(document: Document, path: str) -> tuple[int, int]:
    if value_at(document, path.rpartition("/")[0] or path) is not None:
        for pattern, of in _FIGURES:
            if match := pattern.fullmatch(path):
                return of(msgspec.convert(document, Sheet), match[match.lastindex or 0])
    return 0, 0  # its row has gone


def refills(path: str, before: Document, after: Document) -> bool:
    """Whether an event filled the figure, whatever it was: a reload does, and so does a break from T.S. 0 (W1)."""
    if path == "dot_sanity/temporary":
        was, now = before["dot_sanity"], after["dot_sanity"]
        return bool(now["permanent"] < was["permanent"] and now["humanity"] != 1)
    holds = value_at(after, path.replace("/loaded", "/holds")) if path.endswith("/loaded") else None
    return bool(holds and number(before, path) < number(after, path) >= holds)


def number(document: Document, path: str) -> int:
    return _number(value_at(document, path), path, document)


def same(one: Any, other: Any) -> bool:
    """A disorder or an effect is still the same one after the clock has been put back."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(same(one.get(key), other.get(key)) for key in (one.keys() | other.keys()) - {"since", "until"})
    return bool(one == other)


def count_in(path: str) -> str | None:
    return next((part for pattern, part in COUNTED_ROWS.items() if re.fullmatch(pattern, path)), None)


def amount(shift: Shift, document: Document) -> int:
    """How far a counted figure moves."""
    return _number(shift.after, shift.path, document) - _number(shift.before, shift.path, document)


def _number(value: int | None, path: str, document: Document) -> int:
    """No ticks are 0, and a skill with no value of its own is at its default."""
    if value is None and path.endswith("/value") and (row := value_at(document, path.removesuffix("/value"))):
        return values.start(msgspec.convert(document, Sheet), msgspec.convert(row, Skill))
    return value or 0


def carried(
    document: Document,
    shifts: list[Shift],
    place: int,
    *,
    touched: Callable[[Shift], bool],
    typed: Callable[[str], bool] = lambda path: False,
) -> Document:
    """`shifts` arose at event number `place`. Figures may end outside their bounds: see `bounded`."""
    by_path, result = {shift.path: shift for shift in shifts}, document
    if "mp_since" in by_path and any(touched(by_path[path]) for path in ("mp", "mp_since") if path in by_path):
        result = _with_mp_still_owed(result, by_path.pop("mp", None), by_path.pop("mp_since"))
    if "pictures" in by_path and any(touched(by_path[path]) for path in ("pictures", "text") if path in by_path):
        by_path.pop("text", None)  # it only numbered the pictures, as they were then
        pictures = _merged(document["pictures"], by_path.pop("pictures"))
        text = markdown.renumbered(document["text"], document["pictures"], pictures)
        result = result | {"pictures": pictures, "text": text}
    for path, shift in by_path.items():
        value = value_at(document, path)
        if path in LISTS:
            value = _merged(value or (), shift)
        elif not is_counted(path):
            value = _after_a_touch(value, shift) if touched(shift) else shift.after
        elif value == shift.before:
            value = shift.after
        elif not (_RATING.fullmatch(path) and typed(path)):
            value = _number(value, path, document) + amount(shift, document)
            value = None if path.startswith("secret_ticks") and not value else value
        result = with_value(result, path, value)
    if san := by_path.get("sanity/current"):
        result = _with_later_losses_moved(result, amount(san, document), place)
    return result


def _after_a_touch(value: Any, shift: Shift) -> Any:
    if value and (part := count_in(shift.path)):
        count = value[part] + (shift.after or {}).get(part, 0) - (shift.before or {}).get(part, 0)
        return value | {part: min(count, track.WORST) if part == "dots" else count} if count > 0 else None
    return value


def running_disorder(today: Any, shift: Shift, later: Any) -> Any:
    """The difference is in a disorder, and a `later` one has begun since. The later end stands (T8)."""

    def goes(bout: Any) -> bool:
        return bout and shift.before and all(bout[key] == shift.before[key] for key in ("kind", "level"))

    running = today if not goes(today) else later.get("outlasts") or later if goes(later) else later
    return max(running, shift.after, key=lambda bout: bout["until"]) if running and shift.after else running


def _with_mp_still_owed(document: Document, mp: Shift | None, since: Shift) -> Document:
    """Points that had come back by the next spending are not given back again."""
    sheet = msgspec.convert(document, Sheet)
    if sheet.mp_since is None and since.after is None:
        return document
    counts = (mp.before, mp.after) if mp else (sheet.mp, sheet.mp)
    start = since.after if sheet.mp_since is None else sheet.mp_since
    was, becomes = (
        figures.current_mp(msgspec.structs.replace(sheet, mp=count, mp_since=time), World(max(start, time or start)))
        for count, time in zip(counts, (since.before, since.after), strict=True)
    )
    return document | {"mp": sheet.mp + becomes - was, "mp_since": start}


def _merged(items: Iterable[Any], shift: Shift) -> list[Any]:
    def same(item: Any) -> Any:
        """A loss stays the same loss when the clock goes back, or SAN before it is corrected."""
        return (item.get("event", 0), item["amount"]) if shift.path == LOSSES else item

    def without(these: Iterable[Any], those: Iterable[Any]) -> list[Any]:
        left = list(these)
        for other in map(same, those):
            if other in (known := list(map(same, left))):
                del left[known.index(other)]
        return left

    before, after = shift.before or (), shift.after or ()
    kept, added = without(items, without(before, after)), without(after, before)
    if shift.path != LOSSES:
        return kept + added
    if before and without(before, items) == list(before):
        return kept  # a later disorder has used that hour up (T8)
    return sorted(kept + added, key=lambda loss: loss.get("event", 0))


def _with_later_losses_moved(document: Document, by: int, place: int) -> Document:
    losses = [
        loss | {"san_before": loss["san_before"] + by} if loss.get("event", 0) > place else loss
        for loss in value_at(document, LOSSES)
    ]
    return with_value(document, LOSSES, losses)


def bounded(document: Document, paths: Iterable[str]) -> Document:
    """A character's document, with the figures at `paths` within their bounds, and all that follows from them."""
    for path in paths:
        if is_counted(path) and (value := value_at(document, path)) is not None:
            low, high = bounds(document, path)
            value = max(low, min(value, high))
            document = with_value(document, path, None if path.startswith("secret_ticks") and not value else value)
    sheet = track.within_limits(msgspec.convert(document, Sheet))
    if sheet.mp_since is not None and sheet.mp >= figures.max_mp(sheet):
        sheet = msgspec.structs.replace(sheet, mp_since=None)
    return {**document, **msgspec.to_builtins(_within_the_body(sheet))}


def with_what_still_holds(document: Document, today: Document) -> Document:
    """Two things on a mind hang on figures that later events have moved too."""
    sheet, old = msgspec.convert(document, Sheet), msgspec.convert(today, Sheet)
    mind = document["sanity"]
    return document | {
        "sanity": mind
        | {
            "propped": mind["propped"] or (old.sanity.propped and mind["current"] > mind["score"]),  # S9
            "cut": max(0, mind["cut"] - max(0, values.mythos(old) - values.mythos(sheet))),
        }
    }


def _within_the_body(sheet: Sheet) -> Sheet:
    """No more wounds than missing hit points, and no more marks than boxes."""
    room, sizes = max(0, figures.max_hp(sheet) - sheet.hp), []
    for size in (*sheet.wounds[::-1], sheet.tended):
        sizes.append(min(size, room))
        room -= sizes[-1]
    *wounds, tended = sizes
    marks = health.boxes(sheet.damage)[: len(health.LEVELS)]
    damage = msgspec.structs.replace(sheet.damage, **{kind: marks.count(kind) for kind in health.KINDS})
    return msgspec.structs.replace(sheet, wounds=tuple(filter(None, wounds[::-1])), tended=tended, damage=damage)
