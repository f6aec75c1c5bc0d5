"""What an undo or a correction changes: at its original's place in the story, and so today."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

import msgspec

from campaigns.engine import runs
from campaigns.engine.changes import Difference, Key, Shift, differences, overlap, value_at, with_value
from campaigns.engine.context import ActionContext
from campaigns.engine.revisions import carrying, courses
from campaigns.engine.revisions.past import UNDO, History, Past, grouped
from campaigns.log import log_entries
from campaigns.models import Campaign, Change, Document, Event, Request, Seat
from rules.core.fight import Fight
from rules.core.ruleset import Ruleset
from rules.core.sheet import Sheet

TIMED = ("sanity/passing", "sanity/bout", "sanity/losses", "mp_since", "effects", "secret_effects")


@dataclass
class Amendment:
    past: Past
    place: int
    then: Difference
    target: Event  # the result that goes, or comes back
    reverses: Event | None = None  # the event whose changes it takes back
    applied: Difference = field(default_factory=dict)  # those changes, reversed
    along: list[Event] = field(default_factory=list)  # the earlier saves of a run that goes, or comes back, as one
    _documents: dict[Key, Document] | None = field(default=None, init=False)

    def work_out(self) -> dict[Key, Document]:
        """Each record as it is to be. This is the slow part, so call it before taking the lock."""
        if self._documents is None:
            self._documents = {key: self._today(key, self.past[key]) for key in self.then | self.applied}
        return self._documents

    @property
    def is_exact(self) -> bool:
        return all(self._nothing_since(self.past[key]) for key in self.then | self.applied)

    def write(self, context: ActionContext) -> None:
        for key, document in self.work_out().items():
            history = self.past[key]
            if key[0] == Seat.KIND:
                sheet = msgspec.convert(document, Sheet)
                document = document | msgspec.to_builtins(sheet)
                if key[1] in context.actors:
                    context.actors[key[1]].sheet = sheet
            elif key[0] == Campaign.KIND:
                context.play.fight = msgspec.convert(document["fight"], Fight)
            context.set(history.record, **dict.fromkeys(history.today) | document)
        context.then = self.then

    def _today(self, key: Key, history: History) -> Document:
        if self._nothing_since(history):
            document = history.today
            for shift in self.applied.get(key, []):
                document = with_value(document, shift.path, shift.after)
            return self._unless_outlived(key, history, document)

        def touched(shift: Shift) -> bool:
            if shift in side_effects:
                return bool(value_at(history.today, shift.path) != shift.before)
            return any(history.touches(shift.path, self.place))

        shifts, side_effects = self._to_carry(key, history)
        shifts += side_effects
        typed = partial(history.typed, place=self.place)
        document = carrying.carried(history.today, shifts, self.place, touched=touched, typed=typed)
        for shift in (each for each in shifts if each.path == carrying.DISORDER and each not in side_effects):
            if since := list(history.touches(shift.path, self.place)):
                today, later = (value_at(each, shift.path) for each in (history.today, history.after(since[-1])))
                document = with_value(document, shift.path, carrying.running_disorder(today, shift, later))
        if key[0] == Seat.KIND:
            as_then = [(shift.path, shift.after) for shift in self.then.get(key, [])]
            moved = [it.path for it in shifts if (it.path, value_at(document, it.path)) not in as_then]
            document = carrying.with_what_still_holds(carrying.bounded(document, moved), history.today)
        return self._unless_outlived(key, history, document)

    def _nothing_since(self, history: History) -> bool:
        """Then the old values can simply go back, and the undo is exact."""
        if not self.reverses:
            return False
        seq = self.reverses.seq
        if any(write.seq > seq and not write.undone and write.action != UNDO for write in history.writes):
            return False
        return history.as_stored(seq + 1) == history.today and all(
            history.before(place, known=seq) == history.before(place) for place in (self.place, self.place + 1)
        )

    def _to_carry(self, key: Key, history: History) -> tuple[list[Shift], list[Shift]]:
        """The difference itself, and what the reversed revision did on the side, such as keeping to limits."""
        then, applied = self.then.get(key, []), self.applied.get(key, [])
        if key[0] == Seat.KIND and any(overlap(timed, shift.path) for shift in then for timed in TIMED):
            then = _retimed(
                self.past.viewer.campaign.world.ruleset,
                then,
                history.after(self.place),
                self.past.earliest_clock(self.place),
            )
        then = [self._what_is_left(key, shift, then) for shift in then]
        if not (self.reverses and self.reverses.revises):
            return then, []
        # A revision's change to a rating is taken back by as much as it really moved.
        then = [shift for shift in then if carrying.is_spent(shift.path) or not carrying.is_counted(shift.path)]
        return then, [shift for shift in applied if not any(overlap(it.path, shift.path) for it in then)]

    def _what_is_left(self, key: Key, shift: Shift, among: list[Shift]) -> Shift:
        """MP that are coming back with time have a rule of their own, in `carrying`."""
        if shift.path == carrying.LOSSES and self._hour_used_up(self.past[key]):
            return shift._replace(after=[])
        if not carrying.is_spent(shift.path) or (shift.path == "mp" and any(it.path == "mp_since" for it in among)):
            return shift
        today = self.past[key].today
        value = carrying.number(today, shift.path) + courses.left_today(self.past, key, shift, self.place)
        return Shift(shift.path, value_at(today, shift.path), shift.after if value == (shift.after or 0) else value)

    def _hour_used_up(self, history: History) -> bool:
        """A later indefinite disorder took all the losses before it, which do not count again (T8)."""
        wiped = (it for it in history.writes if it.path == carrying.LOSSES and not (it.after or it.undone))
        later = {it.place for it in wiped if it.place > self.place and it.action != UNDO}
        return any(not value_at(history.after(place), carrying.LOSSES) for place in later)

    def _unless_outlived(self, key: Key, history: History, document: Document) -> Document:
        """A hit does not wait again, nor a hold begin, in a fight that has ended since."""
        is_hit = isinstance(history.record, Request) and history.record.is_hit
        path = "open" if is_hit else "effects/held" if key[0] == Seat.KIND else ""
        if not path or value_at(history.today, path) or not value_at(document, path):
            return document
        campaign = self.past.campaign
        then = campaign.as_stored(self.reverses.seq) if self.reverses else campaign.before(self.place)
        then, today = then["fight"], campaign.today["fight"]
        over = then["round"] and not (today["round"] and today["number"] == then["number"])
        resumes = any(it.path == "fight/round" for it in self.then.get((Campaign.KIND, campaign.record.pk), []))
        return with_value(document, path, value_at(history.today, path)) if over and not resumes else document


def _retimed(ruleset: Ruleset, shifts: list[Shift], document: Document, earliest: int) -> list[Shift]:
    """What comes back from before the clock was put back is moved as it would have been (T21)."""
    for shift in shifts:
        document = with_value(document, shift.path, shift.after)
    moved = msgspec.to_builtins(ruleset.put_back(msgspec.convert(document, Sheet), earliest))
    return [
        shift._replace(after=value_at(moved, shift.path)) if any(overlap(it, shift.path) for it in TIMED) else shift
        for shift in shifts
    ]


def toggled(event: Event, *, whole_run: bool = False) -> tuple[list[Event], bool]:
    """What undoing this event takes back or brings back, and whether it brings it back. Only a run is several."""
    if event.action != UNDO:
        return runs.up_to(event) if whole_run else [event], False
    flags = dict(Change.objects.filter(event=event, kind=Event.KIND, path="undone").values_list("record", "after"))
    targets = list(Event.objects.filter(pk__in=flags).exclude(action=UNDO).order_by("seq"))
    return targets, bool(flags[targets[0].pk])


def reversal(past: Past, event: Event, *, whole_run: bool = False) -> Amendment:
    """What undoing `event` changes. After a redo, it is the redo's changes that go back."""
    *along, target = toggled(event, whole_run=whole_run)[0]
    first = along[0].place if along else event.place
    past = past.since(first)
    flags = [write.event for write in past[Event.KIND, target.pk].writes if write.path == "undone"]
    last = Event.objects.get(pk=flags[-1]) if flags else target

    applied: Difference = defaultdict(list)
    for change in log_entries.changes_of([last])[last.pk]:
        if (change.kind, change.path) != (Event.KIND, "undone"):
            applied[change.kind, change.record].append(Shift(change.path, change.after, change.before))

    then = applied
    if last.then is not None:
        then = {key: [shift.reversed() for shift in shifts] for key, shifts in grouped(last.then).items()}

    def as_it_stands(history: History, shifts: list[Shift]) -> list[Shift]:
        """Earlier events may have been revised since, and what they did is not to come back with this."""
        was = history.after(event.place)
        if not (target.undone or target.revises):  # other events may have come between the saves of a run
            return [it for it in differences(was, history.before(first)) if not along or it.path == shifts[0].path]
        becomes = was
        for shift in shifts:
            becomes = with_value(becomes, shift.path, shift.after)
        since = differences(history.before(first, known=last.seq), history.before(first))
        becomes = history.carried(becomes, [it for it in since if not carrying.is_counted(it.path)], first, first)
        return [
            it if carrying.is_counted(it.path) else Shift(it.path, value_at(was, it.path), value_at(becomes, it.path))
            for it in shifts
        ]

    found = {key: as_it_stands(past[key], shifts) for key, shifts in then.items()}
    if along:
        return Amendment(past, event.place, found, target, applied=found, along=along)
    return Amendment(past, event.place, found, target, last, dict(applied))
