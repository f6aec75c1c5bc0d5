"""What an undo or a correction must know of a game's sheets. The engine in `campaigns/engine/revisions/` does the rest.

A "difference" is the change that an undo or a correction makes at an earlier event; to "carry" it is to apply it to
today's sheet. Counted figures move by the same amount, and lists gain and lose the same items. Any other value is
replaced, unless a later event has changed it. A `place` is an event's number.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol

import msgspec

from rules.core import effects
from rules.core.documents import Document, Shift, value_at
from rules.core.play import Actor
from rules.core.results import Result
from rules.core.sentences import described
from rules.core.sheet import Sheet
from rules.core.things import STOCKS
from rules.core.world import World

UNBOUNDED = 2**62
NONE = "none"


class Stage(NamedTuple):
    """An event that changed a figure. Each pair is (before, after): as played, and with the undo or correction."""

    place: int
    was: tuple[int, int]
    would_be: tuple[int, int]
    refills: bool
    paid: bool  # the figure that it runs out into fell in the same event


class Replay(NamedTuple):
    """A sheet before and after one event: as it was played, and as an undo or a correction would leave it."""

    was: tuple[Sheet, Sheet]
    would_be: tuple[Sheet, Sheet]
    seconds: int  # of game time that the event took


Bounds = Callable[[Sheet, str], tuple[int, int]]  # takes the id of the row, if the figure is in one
Fetch = Callable[[], list[Result]]  # the character's results at a stage
Crossing = Callable[[Stage, Fetch], bool]
Tips = Callable[[Replay, World], bool]
Figures = dict[str, int | str]
AfterAPlace = Callable[[int], Document]


class SheetHistory(Protocol):
    start: int
    today: Document

    def after(self, place: int) -> Document: ...

    def touches(self, path: str, place: int) -> Iterator[int]:
        """The later places at which a value was changed."""

    def emptied_since(self, path: str, place: int) -> bool:
        """Whether a later event left a list empty."""


def any_count(sheet: Sheet, row: str) -> tuple[int, int]:
    return 0, UNBOUNDED


def between(low: int, high: int) -> Bounds:
    return lambda sheet, row: (low, high)


def brings_zero(stage: Stage, results: Fetch) -> bool:
    return stage.was[0] != stage.was[1] and stage.would_be[1] <= 0 < stage.was[1]


def decides_zero(stage: Stage, results: Fetch) -> bool:
    """Whether the difference brings the figure to 0, or keeps it from 0."""
    moves = stage.was[0] != stage.was[1]
    return moves and any((was <= 0) != (would <= 0) for was, would in zip(stage.was, stage.would_be, strict=True))


def with_items_changed(items: Iterable[Any], shift: Shift, identity: Callable[[Any], Any] = lambda it: it) -> list[Any]:
    """`items`, without those that `shift` removed and with those that it added."""
    before, after = shift.before or (), shift.after or ()
    return without(items, without(before, after, identity), identity) + without(after, before, identity)


def without(these: Iterable[Any], those: Iterable[Any], identity: Callable[[Any], Any]) -> list[Any]:
    left = list(these)
    for other in map(identity, those):
        if other in (known := list(map(identity, left))):
            del left[known.index(other)]
    return left


class UndoRules:
    """These fit any sheet. A game adds its own figures to the tables, and overrides only what it has a rule for."""

    # In these three tables a path is a regular expression.
    # Figures that play spends and regains. Reaching a bound can cancel a difference: a healed wound is not refunded.
    spent: ClassVar[dict[str, Bounds]] = {
        "weapons/([^/]+)/loaded": lambda sheet, row: (0, sheet.weapons[row].holds),
        "pools/([^/]+)/current": lambda sheet, row: (0, sheet.pools[row].max),
        **{path: between(0, most) for path, most in STOCKS.items()},
    }
    # Figures that move in the same way, but which stay as they are if someone has typed them since.
    ratings: ClassVar[dict[str, Bounds]] = {}
    # Rows that act as a counter: the field that holds the count, and its maximum.
    counted_rows: ClassVar[dict[str, tuple[str, int]]] = {}

    lists: ClassVar[tuple[str, ...]] = ()
    absent_at_zero: ClassVar[tuple[str, ...]] = ()  # paths under which a count of 0 is not stored
    made_once: ClassVar[tuple[str, ...]] = ()  # paths under which only one event in force may have added a row
    timed: ClassVar[tuple[str, ...]] = ("effects", "secret_effects")  # paths whose times shift if the clock is rewound
    latest_wins: ClassVar[tuple[str, ...]] = ()  # paths that later events overwrite, so those never block an undo
    # By a figure's path: whether a difference in it would have changed a later event's outcome.
    crossings: ClassVar[dict[str, Crossing]] = {}
    # By a figure's path: the figure that pays when it runs out. It is then refilled, and may seem not to have moved.
    runs_out_into: ClassVar[dict[str, str]] = {}
    # By path: the least that a revision leaves, where a figure's course may pass under it to show a crossing.
    stops_at: ClassVar[dict[str, int]] = {}
    # By the paths of rows that count toward something, such as a cure: whether an event would have ended otherwise.
    tipping_points: ClassVar[dict[tuple[str, ...], Tips]] = {}
    wound_track: ClassVar[str | None] = None  # the path of health boxes, which take damage differently once full
    ends_with_the_fight: ClassVar[str | None] = None  # the path of an effect that cannot outlast its fight
    hit_waits: ClassVar[str | None] = None  # the key of the step which says that a hit waits for a defence

    def __init__(self, world: World) -> None:
        self.world = world
        self._bounded = re.compile("|".join(self.spent | self.ratings))
        self._rating = re.compile("|".join(self.ratings))

    # Reading the tables

    def is_counted(self, path: str) -> bool:
        return path == "clock" or self.is_bounded(path)

    def is_bounded(self, path: str) -> bool:
        return bool(self._bounded.fullmatch(path))

    def is_rating(self, path: str) -> bool:
        return bool(self._rating.fullmatch(path))

    def has_default(self, shift: Shift) -> bool:
        """Whether a rating is unwritten on one side of the shift, as an untrained skill is."""
        return None in (shift.before, shift.after) and self.is_rating(shift.path)

    def count_in(self, path: str) -> tuple[str, int] | None:
        return next((count for pattern, count in self.counted_rows.items() if re.fullmatch(pattern, path)), None)

    def bounds(self, document: Document, path: str) -> tuple[int, int]:
        if value_at(document, path.rpartition("/")[0] or path) is not None:
            for pattern, of in (self.spent | self.ratings).items():
                if match := re.fullmatch(pattern, path):
                    return of(msgspec.convert(document, Sheet), match[match.lastindex or 0])
        return 0, 0  # its row has gone

    def number(self, document: Document, path: str) -> int:
        return self.counts_as(value_at(document, path), path, document)

    def amount(self, shift: Shift, document: Document) -> int:
        """How far a counted figure moves."""
        return self.counts_as(shift.after, shift.path, document) - self.counts_as(shift.before, shift.path, document)

    # Carrying a difference

    def counts_as(self, value: int | None, path: str, document: Document) -> int:
        return value or 0

    def refills(self, path: str, before: Document, after: Document) -> bool:
        """Whether an event reset a figure to its maximum regardless of its old value, as a reload does."""
        holds = value_at(after, path.replace("/loaded", "/holds")) if path.endswith("/loaded") else None
        return bool(holds and self.number(before, path) < self.number(after, path) >= holds)

    def merged(self, items: Iterable[Any], shift: Shift) -> list[Any]:
        """Apply a shift's additions and removals to `items`, the value at one of the paths in `lists`."""
        return with_items_changed(items, shift)

    def can_be_built_on(self, shift: Shift, document: Document) -> bool:
        """Whether a later shift at the same path may fit `document` only once this one has been applied."""
        return False

    def carry_first(
        self, document: Document, shifts: dict[str, Shift], place: int, touched: Callable[[Shift], bool]
    ) -> Document:
        """Apply the shifts that must be handled together, ahead of the rest, and remove them from `shifts`."""
        return document

    def carry_last(self, document: Document, shifts: Mapping[str, Shift], place: int) -> Document:
        """After the shifts are applied, update the values that depend on them."""
        return document

    def what_is_left(self, shift: Shift, among: list[Shift], history: SheetHistory, place: int) -> Shift | None:
        """The part of `shift` that later events have not used up. None: use the default for its path."""
        return None

    def weigh_against_later(self, document: Document, shift: Shift, history: SheetHistory, place: int) -> Document:
        """Resolve the conflict when both `shift` and a later event have set the same value."""
        return document

    def within_limits(self, sheet: Sheet) -> Sheet:
        """The sheet, with each figure clamped to the limits that other figures set on it."""
        return sheet

    def needs_retracing(self, document: Document, today: Document) -> bool:
        """Whether later events may have stored something only because of how the sheet then stood."""
        return False

    def retraced(self, document: Document, history: SheetHistory, would_be: AfterAPlace, place: int) -> Document:
        """With that worked out again. The history starts before anything that has been revised."""
        return document

    def without_traces_of(self, document: Document, undone: set[int]) -> Document:
        """Remove whatever names one of these events as its source."""
        return document

    # Later events

    def accumulates(self, path: str) -> bool:
        """Whether events only add to it, so that any one of them can be taken out."""
        return False

    def is_mortally_hurt(self, sheet: Sheet) -> bool:
        return False

    def ran_out(self, results: list[Result]) -> str | None:
        """The path of the figure whose reaching 0 caused these results, if any."""
        return None

    # Playing a roll again

    def before_replay(self, actor: Actor, results: list[Result]) -> None:
        """Prepare a character whose `results` are to be corrected."""

    def was_avoided(self, defence: list[Result]) -> bool:
        """Whether a defence kept a hit off altogether, so that it stands however the hit is corrected."""
        return False

    # Telling the keeper

    def figures(self, sheet: Sheet) -> Figures:
        """Labelled values for previewing a correction's effect today. Only those that the player may see."""
        running = [described(effect) for effect in sheet.effects.values() if effects.lasts(effect, self.world)]
        return {
            **{f"{weapon.name}, loaded": weapon.loaded for weapon in sheet.weapons.values() if weapon.holds},
            **{pool.name: pool.current for pool in sheet.pools.values()},
            **{gear.name: gear.quantity for gear in sheet.gear.values()},
            "Money": sheet.money,
            "Experience": sheet.experience,
            "Lasting effects": "; ".join(running) or NONE,
        }
