"""Records as they stood at an earlier event.

Taking today's document back through its changes gives what was stored then. Undos and corrections that were made later,
but are about something still earlier, are then applied to it. So a correction allows for earlier corrections.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate
from operator import attrgetter
from sys import intern
from typing import Any, NamedTuple, TypeVar, cast

import msgspec
from django.db.models import Min
from msgspec.structs import replace

from campaigns.engine import packing
from campaigns.engine.changes import Difference, Key
from campaigns.engine.packing import PackedText
from campaigns.engine.revisions import carrying, lookups
from campaigns.models import Campaign, Change, Document, Event, GameSession, JournalEntry, Member, Record, Request, Seat
from campaigns.models.log import UNDO
from campaigns.visibility.viewer import Viewer
from rules.core import house_rules
from rules.core.documents import Shift, overlap, value_at, with_value
from rules.core.rulebook import Rulebook, preset
from rules.core.undoing import UNBOUNDED, UndoRules

Row = TypeVar("Row")

RULEBOOK_EDIT = "edit-rulebook"
RECENT, STRIDE = 40, 8  # on the way back each recent document is kept, and then one in so many
RENAMED = re.compile(r"(?:stash/)?(?:gear|weapons)/[^/]+/(?:name|skills?)")  # what a rulebook's renames can change


class Reviser(NamedTuple):
    """The event of an undo or a correction. `then` is None if it equals the event's own changes."""

    seq: int
    place: int
    is_undo: bool
    then: Difference | None


class Write(NamedTuple):
    """A change, with what is needed of its event."""

    event: int
    seq: int
    revises: int | None
    action: str
    undone: bool
    path: str
    before: Any
    after: Any

    @property
    def place(self) -> int:
        return self.revises or self.seq


class Move(NamedTuple):
    """What the event at one place did to a figure, and what was stored after it."""

    by: int
    refills: bool
    stored: int


@dataclass(frozen=True)
class Revision:
    """An undo or a correction, on one record: what it changed at its original's place, and what it changed today."""

    seq: int
    place: int
    then: list[Shift]
    applied: list[Shift]

    def had_no_effect(self, shift: Shift, rules: UndoRules) -> bool:
        """Whether this part of it was not applied, because a later event had set the value."""
        stayed = not any(overlap(shift.path, each.path) for each in self.applied)
        return stayed and shift in self.then and not rules.is_counted(shift.path)


def plain(document: Any) -> Any:
    """As JSON gives it back, with lists for tuples, so that it compares equal to what changes hold."""
    return msgspec.json.decode(msgspec.json.encode(document))


def to_store(then: Difference, applied: list[Change]) -> list[list[Any]] | None:
    """The value for `Event.then`, or None in the usual case that it equals the event's own changes."""
    rows = [[*key, *shift] for key, shifts in then.items() for shift in shifts]
    today = plain([[it.kind, it.record, it.path, it.before, it.after] for it in applied if it.path != "undone"])
    return None if sorted(rows, key=lambda row: row[:3]) == sorted(today, key=lambda row: row[:3]) else rows


def grouped(rows: list[list[Any]]) -> Difference:
    found = defaultdict(list)
    for kind, record, *shift in rows:
        found[kind, record].append(Shift(*shift))
    return dict(found)


def _by(field: str, rows: Iterable[Row]) -> dict[Any, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[getattr(row, field)].append(row)
    return found


def _writes_to(record: Record, campaign: Campaign, start: int) -> list[Write]:
    """There may be thousands, so they share their words, and each value that one left and the next found."""
    found = lookups.writes_to.tuples(record.pk, campaign.pk, start, kind=record.KIND)
    bases, writes = packing.bases_of(row[-1] for row in found), []
    left: dict[str, Any] = {}
    for event, seq, revises, action, undone, path, before, after, packed, base in found:
        if packed:
            before, after = (PackedText(packed, bases.get(base), which) for which in (0, 1))
        elif isinstance(before, list | dict) and before == left.get(path):
            before = left[path]
        left[path] = after
        writes.append(Write(event, seq, revises, intern(action), undone, intern(path), before, after))
    return writes


class History:
    """One record, from the event numbered `start` until today."""

    def __init__(
        self,
        record: Record,
        start: int,
        writes: list[Write],
        revisers: list[Reviser],
        rules: UndoRules,
        amount: Callable[[Shift, int], int],
    ) -> None:
        self.amount = amount  # how far a shift at a place moved its figure
        self.record, self.start, self.writes, self.rules, self._revisers = record, start, writes, rules, revisers
        stored = record.document()  # its own parts are kept where they are plain already, since sheets share them
        self.today: Document = stored | {key: value for key, value in plain(stored).items() if value != stored[key]}
        key = (record.KIND, record.pk)
        self.by_seq: dict[int, list[Shift]] = defaultdict(list)
        for write in self.writes:
            self.by_seq[write.seq].append(Shift(write.path, write.before, write.after))
        self.seqs = list(self.by_seq)
        self.revisions = [
            Revision(seq, place, shifts, self.by_seq.get(seq, []))
            for seq, place, _, then in revisers
            if (shifts := self.by_seq.get(seq) if then is None else then.get(key))
        ]
        self._earlier: dict[int, Revision | None] = {}  # by a revision's number: the one before it at its place
        latest: dict[int, Revision] = {}
        for revision in self.revisions:
            self._earlier[revision.seq], latest[revision.place] = latest.get(revision.place), revision
        # For each revision: the earliest place that it or any later one is about.
        self._reach = list(accumulate((each.place for each in reversed(self.revisions)), min))[::-1]
        self._packed = {write.path for write in self.writes if isinstance(write.after, PackedText)}
        # The document before some of `seqs`, by how many of them have been taken back.
        self._rewound: dict[int, Document] = {0: self.today}
        # A figure is traced through the same places once for each later event that is in an undo's way.
        self.move_at, self.bounds_after = cache(self._move_at), cache(self._bounds_after)
        self.places = cache(self._places)
        self.before = lru_cache(8)(self._before)  # tracing asks for each place several times running

    def as_stored(self, seq: int) -> Document:
        """What the row held just before an event."""
        steps = len(self.seqs) - bisect_left(self.seqs, seq)
        nearest = steps
        while nearest not in self._rewound:
            nearest -= 1
        document = self._rewound[nearest]
        for step in range(nearest + 1, steps + 1):
            for shift in self.by_seq[self.seqs[-step]]:
                document = with_value(document, shift.path, shift.before)
            if step <= RECENT or step % STRIDE == 0:
                self._rewound[step] = document
        return document | {path: packing.text_of(document[path]) for path in self._packed if path in document}

    def _before(self, place: int, *, known: int | None = None) -> Document:
        """Just before a place in the timeline, with the revisions that had been made by event `known`, or by now."""
        document = self.as_stored(place)
        for revision, shifts in self._revised_since(place, known, document):
            then = [Shift(path, *map(packing.text_of, values)) for path, *values in shifts]
            document = self.carried(document, then, revision.place, place, known=revision.seq)
        return document

    def _revised_since(self, place: int, known: int | None, stored: Document) -> list[tuple[Revision, list[Shift]]]:
        """Revisions of events before `place` that were made after it. Those that were undone again are left out."""
        found: list[tuple[Revision, list[Shift]]] = []
        first, last = bisect_left(self.revisions, place, key=attrgetter("seq")), bisect_left(self._reach, place)
        for revision in self.revisions[first:last]:
            if not revision.place < place <= revision.seq <= (known or revision.seq):
                continue
            shifts, earlier = list(revision.then), self._earlier[revision.seq]
            pending = next((theirs for each, theirs in found if each is earlier), None)
            for shift in revision.then:
                if pending is not None and shift.reversed() in pending:
                    if self._relied_on(shift.reversed(), [each for each, _ in found], earlier, stored):
                        continue
                    pending.remove(shift.reversed())
                    shifts.remove(shift)
                elif pending is None and earlier and earlier.had_no_effect(shift.reversed(), self.rules):
                    shifts.remove(shift)
            found.append((revision, shifts))
        return [(revision, shifts) for revision, shifts in found if shifts]

    def _relied_on(self, shift: Shift, revisions: list[Revision], earlier: Revision | None, stored: Document) -> bool:
        """Whether another revision built on this `shift` of `earlier`, which then cannot be left out as never made."""
        path = shift.path
        if not (earlier and self.rules.can_be_built_on(shift, stored)):
            return False
        return any(it.path == path for each in revisions if each.seq > earlier.seq for it in each.then)

    def after(self, place: int) -> Document:
        return self.before(place + 1)

    def _move_at(self, place: int, path: str) -> Move:
        before, after = self.before(place), self.after(place)
        by = self.amount(Shift(path, value_at(before, path), value_at(after, path)), place)
        return Move(by, self.rules.refills(path, before, after), self.rules.number(self.as_stored(place + 1), path))

    def _bounds_after(self, place: int, path: str) -> tuple[int, int]:
        """The least and the most that a figure could be."""
        return self.rules.bounds(self.after(place), path)

    def carried(
        self, document: Document, shifts: list[Shift], origin: int, place: int, *, known: int = UNBOUNDED
    ) -> Document:
        """Apply `shifts`, made at event `origin` by event `known`, to the document from just before event `place`."""

        def touched(shift: Shift) -> bool:
            same = carrying.same(value_at(document, shift.path), shift.before)
            return not same or self.set_anew(shift, origin, place, known=known)

        return carrying.carried(
            self.rules,
            document,
            shifts,
            origin,
            touched=touched,
            typed=lambda path: any(origin < edit.place < place for edit in self._edits.get(path, [])),
            amount=lambda shift: self.amount(shift, origin),
        )

    def set_anew(self, shift: Shift, origin: int, place: int = UNBOUNDED, *, known: int = UNBOUNDED) -> bool:
        """Whether a result between two places chose a single value, even if it chose the one that `origin` left."""
        if any(isinstance(value, dict | list) for value in (shift.before, shift.after)):
            return False
        writes = self._first_versions.get(shift.path, [])
        first, last = (bisect_left(writes, seq, key=attrgetter("seq")) for seq in (origin + 1, place))
        return any(self._stood(write, known) for write in writes[first:last])

    def _stood(self, write: Write, known: int) -> bool:
        """Whether its event was in force, and uncorrected, just before event `known`."""
        revisers = self._revisers_at.get(write.seq, [])
        earlier = [each for each in revisers if each.seq < known]
        if earlier == revisers:
            return not write.undone and all(each.is_undo for each in earlier)
        return len(earlier) % 2 == 0 and all(each.is_undo for each in earlier)

    @cached_property
    def _first_versions(self) -> dict[str, list[Write]]:
        """By path: the writes of events that revise no other."""
        return _by("path", (write for write in self.writes if not (write.revises or self.only_followed(write))))

    @cached_property
    def _revisers_at(self) -> dict[int, list[Reviser]]:
        return _by("place", self._revisers)

    @cached_property
    def _edits(self) -> dict[str, list[Write]]:
        return _by("path", (write for write in self.writes if write.action == "edit"))

    @cached_property
    def edited(self) -> set[int]:
        """The places of edits by hand."""
        return {edit.place for edits in self._edits.values() for edit in edits}

    def revised_before(self, place: int, *, after: int) -> list[Revision]:
        """Revisions of events before `place` that were made after event `after`, but for pairs that cancel out."""
        by_place: dict[int, list[Revision]] = defaultdict(list)
        for revision in self.revisions:
            if revision.place < place and revision.seq > after:
                made = by_place[revision.place]
                if made and all(shift.reversed() in made[-1].then for shift in revision.then):
                    made.pop()
                else:
                    made.append(revision)
        return [revision for made in by_place.values() for revision in made]

    def typed(self, path: str, place: int) -> bool:
        """Whether someone has edited this path by hand since `place`."""
        return any(edit.place > place and not edit.undone for edit in self._edits.get(path, []))

    def _places(self, path: str) -> frozenset[int]:
        """The places at which the value at `path` was written or revised."""
        written = {write.place for write in self.writes if overlap(path, write.path) and not self.only_followed(write)}
        revised = {each.place for each in self.revisions if any(overlap(path, it.path) for it in each.then)}
        return frozenset(written | revised)

    def touches(self, path: str, place: int) -> Iterator[int]:
        """The later places at which a result that is still in force changed a value."""
        for later in sorted(self.places(path)):
            if later > place and value_at(self.before(later), path) != value_at(self.after(later), path):
                yield later

    def emptied_since(self, path: str, place: int, until: int = UNBOUNDED) -> bool:
        """Whether a later event that is still in force left a list empty."""
        wiped = (it for it in self.writes if it.path == path and not (it.after or it.undone))
        later = {it.place for it in wiped if place < it.place < until and it.action != UNDO}
        return any(not value_at(self.after(each), path) for each in later)

    def only_followed(self, write: Write) -> bool:
        """Whether a write only followed the clock being set back, or a rename. It depends on no earlier event."""
        if RENAMED.fullmatch(write.path):  # what follows the undo of a rename is no part of its `then`
            return write.action == RULEBOOK_EDIT or (write.action == UNDO and not self._meant(write))
        return write.action == "configure" and isinstance(self.record, Seat)

    def _meant(self, write: Write) -> bool:
        """Whether a revision wrote this as part of its difference, and not as a side effect."""
        return any(overlap(it.path, write.path) for each in self.revisions if each.seq == write.seq for it in each.then)


class Past:
    """A campaign's histories, each fetched once. It is out of date as soon as anything is saved."""

    def __init__(self, viewer: Viewer, start: int) -> None:
        self.viewer, self.start = viewer, start
        self.rules = viewer.campaign.world.ruleset.undo_rules(viewer.campaign.world)
        self.later = lookups.LaterEvents(viewer.campaign, start)
        self._histories: dict[Key, History] = {}
        self._longer: Past | None = None

    def since(self, start: int) -> "Past":
        """A `Past` that reaches back to `start`, or further."""
        if start >= self.start:
            return self
        self._longer = self._longer.since(start) if self._longer else Past(self.viewer, start)
        return self._longer

    @cached_property
    def _revisers(self) -> list[Reviser]:
        events = self.viewer.campaign.events.filter(seq__gte=self.start, revises__isnull=False).order_by("seq")
        rows: Any = events.values_list("seq", "revises", "action", "then")
        return [
            Reviser(seq, place, action == UNDO, None if then is None else grouped(then))
            for seq, place, action, then in rows
        ]

    def __getitem__(self, key: Key) -> History:
        if key not in self._histories:
            record = self._record(*key)
            writes = _writes_to(record, self.viewer.campaign, self.start)
            amount = partial(self._amount, key)
            self._histories[key] = History(record, self.start, writes, self._revisers, self.rules, amount)
        return self._histories[key]

    def _amount(self, key: Key, shift: Shift, place: int) -> int:
        """A default counts as what it was at that place. The rulebook or a characteristic may have moved it since."""
        if not self.rules.has_default(shift):
            return self.rules.amount(shift, self[key].today)
        past = self.since(place)
        world = replace(self.rules.world, rulebook=past.rulebook_at(place))
        return world.ruleset.undo_rules(world).amount(shift, past[key].as_stored(place + 1))

    def rulebook_at(self, seq: int) -> Rulebook:
        """The one that an event was played under."""
        stored, today = self.campaign.as_stored(seq)["house_rules"], self.rules.world.rulebook
        if stored == self.campaign.today["house_rules"]:
            return today
        return house_rules.applied(preset(today.preset), stored)

    def _record(self, kind: str, id: int) -> Record:
        roster = self.viewer.roster
        if kind == Campaign.KIND:
            return roster.campaign
        if kind == Member.KIND:
            return roster.members[id]
        if kind == Event.KIND:
            return lookups.event_by_id(id)[0]
        models: dict[str, Any] = {model.KIND: model for model in (GameSession, JournalEntry, Request)}
        record: Any = roster.get(id) if kind == Seat.KIND else models[kind].objects.get(pk=id)
        return cast(Record, record)

    @property
    def campaign(self) -> History:
        return self[Campaign.KIND, self.viewer.campaign.pk]

    def earliest_clock(self, place: int) -> int:
        """The earliest game time of any event from `place` on. The clock may have been set back."""
        campaign = self.viewer.campaign
        then: int = campaign.events.values_list("clock", flat=True).get(seq=place)
        moves = Change.objects.filter(record=campaign.pk, path="clock", event__seq__gt=place)
        return min(then, moves.aggregate(earliest=Min("event__clock", default=then))["earliest"])
