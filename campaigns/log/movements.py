"""How SAN, T.S. and P.S. came to be what they are. Charts, trends and recaps all read this one history.

An event's effect is its own changes plus those of its undos and corrections, so the effects add up to the sheet.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from campaigns.log import event_rows, net_effects
from campaigns.log.details import EventDetails
from campaigns.log.event_rows import EventRow
from campaigns.log.net_effects import LATER, MAXIMUM, PERMANENT, SAN, TEMPORARY, NetEffects
from campaigns.models import Campaign, Change, Event, Seat
from campaigns.models.log import UNDO
from rules.core import clock
from rules.core.results import Result, find_or_blank
from rules.core.world import World
from rules.dot_sanity import track
from rules.dot_sanity.results import Refill, TemporaryGain, TemporaryLoss
from rules.percentile.results import SanGain, SanLoss
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import Condition

FIGURES = (SAN, TEMPORARY, PERMANENT)
A_BREAK = "a break"  # `Movement.broke` on the dot track; for SAN it holds the kind of disorder
DISORDERS = {f"disorder.{kind}": kind.value for kind in Condition}  # by the step that tells of one


class Movement(Struct, frozen=True):
    """A figure goes from `before` to `after`. `place` is the original's seq, `event` its current version."""

    before: int
    after: int
    place: int
    event: EventRow
    clock: int
    broke: str = ""
    day: int = 0  # of a downtime


@dataclass
class Ledger:
    """One character's figures. Nothing counts until it entered play, with the event numbered `since`."""

    since: int
    first: dict[str, int] = field(default_factory=dict)
    movements: dict[str, list[Movement]] = field(default_factory=dict)
    owed: dict[int, int] = field(default_factory=dict)  # by place: dots of derangement that wait for a name
    humanity: dict[int, int] = field(default_factory=dict)  # by place: dots gained, or if negative lost

    def at(self, figure: str, seq: int) -> int:
        """The figure after the event of that number."""
        earlier = (each.after for each in reversed(self.movements[figure]) if each.place <= seq)
        return next(earlier, self.first[figure])


def tracks(world: World) -> list[str]:
    """The figures that are charted."""
    return [SAN] * world.ruleset.has_san + [TEMPORARY] * world.dots


def ledgers(campaign: Campaign, seats: list[Seat], first: int, last: int) -> dict[int, Ledger]:
    """By character, for the events numbered from `first` to `last`. Secrets are included."""
    effects = net_effects.read(campaign, seats, first, last)
    versions = _versions(campaign, {at for each in effects.values() for figure in FIGURES for at in each.on[figure]})
    downtimes = _starts([chain[0].pk for chain in versions.values() if chain[0].action == "downtime"])
    return {key: _Reckoning(key, each, versions, downtimes).ledger(first, last) for key, each in effects.items()}


def _results_in_force(version: EventRow, seat_id: int) -> list[Result] | None:
    """Of an original event, or of one of its undos and corrections. None unless it is in force for that character."""
    if version.undone or version.action in (UNDO, "leave-out") or version.replaced(seat_id):
        return None
    for part in version.details.parts:
        if part.id == seat_id:
            return part.results
    return None if version.revises else []  # a change of settings names nobody


def _versions(campaign: Campaign, places: set[int]) -> dict[int, list[EventRow]]:
    """By place, oldest first."""
    found = defaultdict(list)
    for version in sorted(event_rows.read(Event.at_places(campaign, places - {LATER})), key=attrgetter("seq")):
        found[version.place].append(version)
    return found


def _starts(downtimes: list[int]) -> dict[int, int]:
    """By place: the game time at which each of these events began."""
    if not downtimes:
        return {}
    moves = Change.objects.filter(event__in=downtimes, path="clock").values_list("event__seq", "before")
    return {seq: start or 0 for seq, start in moves}


@dataclass
class _Reckoning:
    """Works out one character's account."""

    seat_id: int
    effects: NetEffects
    versions: dict[int, list[EventRow]]
    downtimes: dict[int, int]

    def ledger(self, first: int, last: int) -> Ledger:
        ledger = Ledger(since := self._entered_play())
        for figure in FIGURES:
            every = list(self._movements(figure, since))
            earlier = [each.after for each in every if each.place < first]
            ledger.first[figure] = earlier[-1] if earlier else self.effects.after(figure, since)
            ledger.movements[figure] = [each for each in every if first <= each.place <= last]
        ledger.owed, ledger.humanity = (
            {place: dots for place, dots in self.effects.on[key].items() if place > since}
            for key in ("owed", "humanity")
        )
        return ledger

    def _entered_play(self) -> int:
        """The place at which it entered play. Once a figure has moved in play, a return to draft is ignored."""
        on, since, playing = self.effects.on, 0, self.effects.after("in_play", 0)
        moved = {at for figure in FIGURES for at, effect in on[figure].items() if effect} if on["in_play"] else set()
        for place in sorted({*moved, *on["in_play"]}):
            was, playing = playing, playing + on["in_play"][place]
            if not (was and playing):
                since = place
            elif place in moved:
                return since
        return since if playing else LATER

    def _movements(self, figure: str, since: int) -> Iterator[Movement]:
        """A bound can limit an undo or a correction: lose 3 T.S., regain 2, undo the loss, and only 1 is restored.

        The unapplied `remainder` is subtracted from the later movements that it cancels. Any that is left on reaching
        the undo becomes a movement of the undo itself.
        """
        effects, value, remainder = self.effects.on[figure], self.effects.after(figure, since), 0
        retraced = self._under_the_maximum(since) if figure == SAN else None
        effects = retraced or effects
        places = {*effects, *(self.effects.on[PERMANENT] if figure == TEMPORARY else ())}
        due: EventRow | None = None  # the latest revision of any event so far
        for place in [*sorted(each for each in places if since < each < LATER), LATER]:
            if due and remainder and place > due.seq:
                yield Movement(value, value + remainder, due.seq, due, due.clock)
                value, remainder = value + remainder, 0
            if place == LATER:
                return
            chain = self.versions[place]
            due = due if due and due.seq > chain[-1].seq else chain[-1]
            version, results = self._in_force(chain)
            remainder += effects[place]
            if not version:
                continue
            broke = self._broke(figure, place, version, results)
            exact = retraced or broke or not version.revises
            effect = effects[place] if exact else _reported(figure, results, effects[place])
            after = value + _between(remainder, 0, effect)
            if figure == TEMPORARY and version.revises:
                after = find_or_blank(results, Refill).refilled or after
            if chain[-1] is not due or version.revises:
                after = _between(after, 0, traits.HIGHEST_SAN if figure == SAN else self._most_dots(figure, place))
            broke = broke or (Condition.PERMANENT.value if figure == SAN and value and not after else "")
            movement = Movement(value, after, place, version, chain[0].clock, broke)
            if figure == SAN and place in self.downtimes:
                yield from _day_by_day(movement, self.seat_id, self.downtimes[place], chain[0].details)
            elif broke and figure == TEMPORARY and self._ran_out(place, version, results):
                yield replace(movement, after=0)
                yield from [replace(movement, before=0, broke="")] if after else []
            elif broke or after != value:
                yield movement
            value, remainder = after, remainder - (after - value)

    def _under_the_maximum(self, since: int) -> Counter[int] | None:
        """The effects on SAN of the versions in force, since a revision changes how much classic sanity's maximum cuts.

        None if there is nothing to retrace, or if another bound had a part and these do not add up to the sheet.
        """
        effects, found = self.effects, Counter[int]()
        places = sorted(each for each in effects.on[SAN] if since < each < LATER)
        value, most = effects.after(SAN, since), effects.after(MAXIMUM, since)
        limited = most < traits.HIGHEST_SAN or any(effects.on[MAXIMUM].values())
        if not (limited and any(len(self.versions[place]) > 1 for place in places)):
            return None
        for place in places:
            version, results = self._in_force(self.versions[place])
            by = effects.san_as_played[place] if version else 0
            if version and (version.revises or effects.on[MAXIMUM][place] < 0):
                lost, gained = lost_and_gained(SAN, results)
                by = gained - (lost or 0)
            most += effects.on[MAXIMUM][place]
            found[place] = _between(value + by, 0, most) - value
            value += found[place]
        return found if value == effects.after(SAN, places[-1]) else None

    def _in_force(self, chain: list[EventRow]) -> tuple[EventRow | None, list[Result]]:
        for version in reversed(chain):
            if (results := _results_in_force(version, self.seat_id)) is not None:
                return version, results
        return None, []

    def _most_dots(self, figure: str, place: int) -> int:
        return self.effects.after(PERMANENT, place) if figure == TEMPORARY else track.FULL

    def _broke(self, figure: str, place: int, version: EventRow, results: list[Result]) -> str:
        if figure == SAN:
            return str(find_or_blank(results, SanLoss).began or "")
        # An edit may simply lower P.S. One that sets off a break also leaves a dot owed.
        fell = self.effects.on[PERMANENT][place] < 0 and (version.kind != "edits" or self.effects.on["owed"][place] > 0)
        return A_BREAK if fell else ""

    def _ran_out(self, place: int, version: EventRow, results: list[Result]) -> bool:
        """Whether a break came of T.S. 0, which refills (W1), and not of Humanity 0, which returns to 1 (W8)."""
        if version.kind != "edits":
            return bool(find_or_blank(results, TemporaryLoss).broke)
        return self.effects.on[TEMPORARY][place] > 0 or self.effects.after("humanity", place) != 1


def _between(number: int, one: int, other: int) -> int:
    return sorted((number, one, other))[1]


def _reported(figure: str, results: list[Result], otherwise: int) -> int:
    """The change that a correction's result reports. Bounds may have made the change to the sheet differ from it."""
    lost, gained = lost_and_gained(figure, results)
    return otherwise if lost is None else (gained if figure == TEMPORARY else 0) - lost


def lost_and_gained(figure: str, results: list[Result]) -> tuple[int | None, int]:
    """What the results say of a figure. The loss is None if they tell of none."""
    if figure == SAN:
        return find_or_blank(results, SanLoss).lost, find_or_blank(results, SanGain).gained or 0
    if figure == TEMPORARY:
        return find_or_blank(results, TemporaryLoss).lost, find_or_blank(results, TemporaryGain).regained or 0
    return None, 0


def _day_by_day(whole: Movement, seat_id: int, start: int, details: EventDetails) -> Iterable[Movement]:
    """A downtime is one event, and its steps tell of each week and month."""
    day, effects, breaks = 0, Counter[int](), {}
    for step in details.steps:
        if step.key == "downtime.day":
            day = step.args["day"]
        elif step.whose == seat_id and step.key in ("san.lost", "san.gained", "san.gained_some"):
            effects[day] += step.args["after"] - step.args["before"]
        elif step.whose == seat_id and step.key in DISORDERS:
            breaks[day] = DISORDERS[step.key]
    if effects.total() != whole.after - whole.before:  # correcting an earlier event has changed the total
        return [whole] if whole.broke or whole.after != whole.before else []
    value, found = whole.before, []
    for day, effect in effects.items():
        if effect or day in breaks:
            time = start + day * clock.DAY
            found.append(Movement(value, value + effect, whole.place, whole.event, time, breaks.get(day, ""), day))
            value += effect
    return found
