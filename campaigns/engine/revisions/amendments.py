"""What an undo or a correction changes as of the original event, and what that makes of the current records."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

import msgspec

from campaigns.engine import runs
from campaigns.engine.changes import Difference, Key, differences
from campaigns.engine.context import ActionContext
from campaigns.engine.revisions import carrying, courses, renames
from campaigns.engine.revisions.past import RULEBOOK_EDIT, History, Past, grouped
from campaigns.journal import link_index
from campaigns.log import log_entries
from campaigns.models import Campaign, Change, Document, Event, JournalEntry, Request, Seat
from campaigns.models.log import UNDO
from rules.core.documents import Shift, overlap, value_at, with_value
from rules.core.fight import Fight
from rules.core.sheet import Sheet
from rules.core.undoing import UndoRules, with_items_changed


@dataclass
class Amendment:
    past: Past
    place: int
    then: Difference  # what it changes at that place
    target: Event  # the event that is undone, replaced or redone
    reverses: Event | None = None  # the event whose changes it takes back
    applied: Difference = field(default_factory=dict)  # those changes, reversed
    along: list[Event] = field(default_factory=list)  # earlier saves in the target's run, undone or redone with it
    gains: Difference = field(default_factory=dict)  # see `_untouched_gains`
    _documents: dict[Key, Document] | None = field(default=None, init=False)
    _links: link_index.Prepared = field(default_factory=dict, init=False)

    def work_out(self) -> dict[Key, Document]:
        """Compute each affected record's new document. This is slow, so call it before taking the lock."""
        if self._documents is None:
            named_at = {self.place, self.reverses.seq if self.reverses else self.place}
            self._documents = {
                key: renames.caught_up(self.past, key, self._today(key, self.past[key]), sorted(named_at))
                for key in self.then | self.applied
            }
            for key, document in self._documents.items():
                if isinstance(entry := self.past[key].record, JournalEntry):
                    after = entry.foresee(document)
                    if after.text != entry.text or (entry.deleted and not after.deleted):
                        self._links[entry] = link_index.rows_for(after)
        return self._documents

    @property
    def is_exact(self) -> bool:
        return all(self._nothing_since(self.past[key]) for key in self.then | self.applied)

    def would_be(self, key: Key, place: int) -> Document:
        """A record as it would be just before event `place`, if the amendment were made."""
        return self.carried_into(self.past[key].before(place), key, place)

    def carried_into(self, document: Document, key: Key, place: int) -> Document:
        """The same, from a `document` of that moment which other amendments may have changed."""
        history = self.past[key]
        shifts = self.then.get(key, []) if place > self.place else []
        shifts = [shift for shift in shifts if not self._gone_already(history, shift, place)]
        return history.carried(document, shifts, self.place, place)

    def _gone_already(self, history: History, shift: Shift, place: int) -> bool:
        """Whether it only takes from a list that has run empty since. Any like item there is a later event's."""
        only_takes = shift.path in self.past.rules.lists and not with_items_changed([], shift)
        return only_takes and history.emptied_since(shift.path, self.place, place)

    def write(self, context: ActionContext) -> None:
        for key, document in self.work_out().items():
            history = self.past[key]
            if key[0] == Seat.KIND:
                sheet = msgspec.convert(document, Sheet)
                document = document | sheet.document()
                if key[1] in context.actors:
                    context.actors[key[1]].sheet = sheet
            elif key[0] == Campaign.KIND:
                context.play.fight = msgspec.convert(document["fight"], Fight)
            context.set(history.record, **dict.fromkeys(history.today) | document)
        context.then, context.gains, context.links = self.then, self.gains, self._links

    def _today(self, key: Key, history: History) -> Document:
        if self._nothing_since(history):
            document = history.today
            for shift in self.applied.get(key, []):
                document = with_value(document, shift.path, shift.after)
            return self._unless_the_fight_is_over(key, history, document)

        def touched(shift: Shift) -> bool:
            if shift in side_effects:
                return bool(value_at(history.today, shift.path) != shift.before)
            return history.set_anew(shift, self.place) or any(history.touches(shift.path, self.place))

        rules = self.past.rules
        shifts, side_effects = self._to_carry(key, history)
        shifts += side_effects
        typed = partial(history.typed, place=self.place)
        document = carrying.carried(rules, history.today, shifts, self.place, touched=touched, typed=typed)
        for shift in (each for each in shifts if each not in side_effects):
            document = rules.weigh_against_later(document, shift, history, self.place)
        if key[0] == Seat.KIND:
            as_then = [(shift.path, shift.after) for shift in self.then.get(key, [])]
            moved = [it.path for it in shifts if (it.path, value_at(document, it.path)) not in as_then]
            document = carrying.bounded(rules, self._retraced(key, document), moved)
            document = rules.without_traces_of(document, self._undone_afterwards(history))
        return self._unless_the_fight_is_over(key, history, document)

    def _retraced(self, key: Key, document: Document) -> Document:
        if not self.past.rules.needs_retracing(document, self.past[key].today):
            return document
        whole = courses.from_before_any_revision(self.past, key, "")

        def would_be(place: int) -> Document:
            return self.carried_into(whole.after(place), key, place + 1)

        return self.past.rules.retraced(document, whole, would_be, self.place)

    def _undone_afterwards(self, history: History) -> set[int]:
        """The numbers of the events that once changed the record, and are not in force once this is saved."""
        undone = {write.seq for write in history.writes if write.undone}
        if not self.reverses:
            return undone
        return undone - {self.target.seq} if self.target.undone else undone | {self.target.seq}

    def _nothing_since(self, history: History) -> bool:
        """Whether no later event has changed the record, so that the old values can simply go back."""
        if not self.reverses:
            return False
        seq = self.reverses.seq
        if any(write.seq > seq and not write.undone and write.action != UNDO for write in history.writes):
            return False
        return history.as_stored(seq + 1) == history.today and all(
            history.before(place, known=seq) == history.before(place) for place in (self.place, self.place + 1)
        )

    def _to_carry(self, key: Key, history: History) -> tuple[list[Shift], list[Shift]]:
        """The shifts to apply today, and the reversed revision's side effects, such as clamping to limits."""
        rules, then, applied = self.past.rules, self.then.get(key, []), self.applied.get(key, [])
        if key[0] == Seat.KIND and any(overlap(timed, shift.path) for shift in then for timed in rules.timed):
            then = _retimed(
                rules,
                then,
                history.after(self.place),
                self.past.earliest_clock(self.place),
            )
        moved = {shift.path for shift in then}
        # A figure that was refilled to where it had been has no shift, but a later refill may now go further.
        refilled = [path for path, payer in rules.runs_out_into.items() if payer in moved and path not in moved]
        unshifted = [self._what_is_left(key, Shift(path, 0, 0), then) for path in refilled]
        then = [self._what_is_left(key, shift, then) for shift in then]
        then += [shift for shift in unshifted if shift.before != shift.after]
        if not (self.reverses and self.reverses.revises):
            return then, []
        return then, [shift for shift in applied if not any(overlap(it.path, shift.path) for it in then)]

    def _what_is_left(self, key: Key, shift: Shift, among: list[Shift]) -> Shift:
        """The part of a difference that later events have not used up."""
        rules, today = self.past.rules, self.past[key].today
        if left := rules.what_is_left(shift, among, self.past[key], self.place):
            return left
        if not rules.is_bounded(shift.path):
            return shift
        now = value_at(today, shift.path)
        typed = rules.is_rating(shift.path) and self.past[key].typed(shift.path, self.place)
        if rules.has_default(shift) and now == shift.before and not typed:
            return shift  # whatever the default has become
        if typed or not (by := courses.left_today(self.past, key, shift.path, self.place, among)):
            return Shift(shift.path, now, now)
        value = rules.number(today, shift.path) + by
        return Shift(
            shift.path, now, shift.after if value == rules.counts_as(shift.after, shift.path, today) else value
        )

    def _unless_the_fight_is_over(self, key: Key, history: History, document: Document) -> Document:
        """What lasts only as long as a fight, such as a waiting hit, does not come back once that fight is over."""
        is_hit = isinstance(history.record, Request) and history.record.is_hit
        path = "open" if is_hit else self.past.rules.ends_with_the_fight if key[0] == Seat.KIND else None
        if not path or value_at(history.today, path) or not value_at(document, path):
            return document
        campaign = self.past.campaign
        then = campaign.as_stored(self.reverses.seq) if self.reverses else campaign.before(self.place)
        then, today = then["fight"], campaign.today["fight"]
        over = then["round"] and not (today["round"] and today["number"] == then["number"])
        resumes = any(it.path == "fight/round" for it in self.then.get((Campaign.KIND, campaign.record.pk), []))
        return with_value(document, path, value_at(history.today, path)) if over and not resumes else document


def _retimed(rules: UndoRules, shifts: list[Shift], document: Document, earliest: int) -> list[Shift]:
    """If the clock has been put back since, move the times that are restored as that would have moved them (T21)."""
    for shift in shifts:
        document = with_value(document, shift.path, shift.after)
    moved = msgspec.to_builtins(rules.world.ruleset.put_back(msgspec.convert(document, Sheet), earliest))
    return [
        shift._replace(after=value_at(moved, shift.path))
        if any(overlap(it, shift.path) for it in rules.timed)
        else shift
        for shift in shifts
    ]


def toggled(event: Event, *, whole_run: bool = False) -> tuple[list[Event], bool]:
    """The events that undoing this one takes back or brings back, and whether it brings them back.

    There are several only for a run of saves, which the log shows as one edit.
    """
    if event.action != UNDO:
        return runs.up_to(event) if whole_run else [event], False
    flags = dict(Change.objects.filter(event=event, kind=Event.KIND, path="undone").values_list("record", "after"))
    targets = list(Event.objects.filter(pk__in=flags).exclude(action=UNDO).order_by("seq"))
    return targets, bool(flags[targets[0].pk])


def reversal(past: Past, event: Event, *, whole_run: bool = False) -> Amendment:
    """What undoing `event` changes. If it has been undone and redone, the redo's changes are the ones reversed."""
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
    gains: Difference = {}
    if target.action == RULEBOOK_EDIT:
        gains = _untouched_gains(last, applied)
        then, applied = ({key: it for key, it in each.items() if key[0] != Seat.KIND} for each in (then, applied))

    def as_it_stands(history: History, shifts: list[Shift]) -> list[Shift]:
        """The event's difference, without anything from earlier events that have been undone or corrected since."""
        was = history.after(event.place)
        if not (target.undone or target.revises):  # other events may have come between the saves of a run
            own = [it for it in differences(was, history.before(first)) if not along or it.path == shifts[0].path]
            # What a redo wrote and the event no longer changes is no side effect of that redo, and stays as it is.
            moot = [it.path for it in shifts if last.revises and not any(overlap(it.path, each.path) for each in own)]
            kept = [path for path in moot if not past.rules.is_counted(path)]
            return own + [Shift(path, value_at(was, path), value_at(was, path)) for path in kept]
        becomes = was
        for shift in shifts:
            becomes = with_value(becomes, shift.path, shift.after)
        since = list(differences(history.before(first, known=last.seq), history.before(first)))
        becomes = history.carried(becomes, [it for it in since if not past.rules.is_counted(it.path)], first, first)
        rows = _rows_left_alone(history, shifts, since, event.place, last.seq)
        return rows + [
            it if past.rules.is_counted(it.path) else Shift(it.path, value_at(was, it.path), value_at(becomes, it.path))
            for it in shifts
            if not any(overlap(row.path, it.path) for row in rows)
        ]

    found = {key: as_it_stands(past[key], shifts) for key, shifts in then.items()}
    if target.action == RULEBOOK_EDIT:
        found, applied = _only_the_rulebook(found), _only_the_rulebook(applied)
    if along:
        return Amendment(past, event.place, found, target, applied=found, along=along)
    return Amendment(past, event.place, found, target, last, dict(applied), gains=gains)


def _rows_left_alone(history: History, shifts: list[Shift], since: list[Shift], place: int, known: int) -> list[Shift]:
    """Shifts of whole counted rows, where `shifts` only moved the count but what began the row has `since` gone.

    An affliction that an event once grew now begins with that event, so it comes and goes with it.
    """
    found = []
    for gone in (it for it in since if it.after is None and history.rules.count_in(it.path)):
        if inside := [it for it in shifts if it.path.startswith(f"{gone.path}/")]:
            becomes = history.before(place + 1, known=known)
            for shift in inside:
                becomes = with_value(becomes, shift.path, shift.after)
            becomes = history.carried(becomes, [gone], place, place)
            found.append(Shift(gone.path, value_at(history.after(place), gone.path), value_at(becomes, gone.path)))
    return found


def _only_the_rulebook(difference: Difference) -> Difference:
    """Sheets follow the rulebook back by themselves and keep their points, so play since is never in the undo's way."""
    kept = {key: [it for it in shifts if overlap("house_rules", it.path)] for key, shifts in difference.items()}
    return {key: shifts for key, shifts in kept.items() if shifts}


def _untouched_gains(event: Event, reversed_changes: Difference) -> Difference:
    """The rows that a change of the rulebook gave to sheets, and that nobody has touched. They go as the sheets follow.

    A sheet that may have found a use for one since, as with a new weapon, is left to follow by the game's own rule.
    This reads no sheet and no `History`, since there may be hundreds.
    """
    gains = {
        key: [it for it in shifts if isinstance(it.before, dict) and it.after is None]
        for key, shifts in reversed_changes.items()
        if key[0] == Seat.KIND
    }
    users = event.campaign.world.ruleset.rulebook_rules.users
    later = Change.objects.filter(event__in=event.campaign.events.filter(seq__gt=event.seq))
    for kind, record, path in later.values_list("kind", "record", "path").distinct().iterator():
        if shifts := gains.get((kind, record)):
            may_use = any(overlap(field, path) for field in users)
            gains[kind, record] = [] if may_use else [it for it in shifts if not overlap(it.path, path)]
    return {key: shifts for key, shifts in gains.items() if shifts}
