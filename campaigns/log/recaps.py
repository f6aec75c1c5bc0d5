"""The recap of a game session, and of the downtime after it. A player's holds only what that player may know."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from rest_framework.exceptions import NotFound, ValidationError

from campaigns.log import discoveries, event_rows, game_sessions, log_reading, movements
from campaigns.log.event_rows import EventRow
from campaigns.log.log_entries import Line, LogEntry
from campaigns.log.movements import Ledger, Movement
from campaigns.log.net_effects import PERMANENT, SAN, TEMPORARY
from campaigns.log.periods import Period, periods
from campaigns.models import Campaign, Change, Event, Seat
from campaigns.models.log import UNDO
from campaigns.prepared import prepared
from campaigns.visibility.viewer import Viewer
from rules.core.results import Attempt, Overruled, Result, find, find_or_blank
from rules.dot_sanity.results import TemporaryLoss
from rules.percentile.results import Improvement
from rules.storyteller.results import Experience
from sheets.fields import Json

SUFFIXES = {SAN: "", TEMPORARY: "_dots", PERMANENT: "_permanent"}  # how each figure's keys end in a recap
BAD, GOOD = ("botch", "fumble", "failure"), ("success", "critical")  # outcomes, from the worst to the best
MOST_EVENTS, MOST_MB = 15_000, 10  # a recap holds them all in memory; an evening has about 200 events
# The journal's events and edits of NPCs hold no player character's result or figure, and an evening may follow
# thousands of them. Naming the other kinds lets an index skip them.
OTHER_KINDS = [kind for kind in ("", *log_reading.KINDS) if kind != "journal"]


@prepared
def _played(campaign: int, first: int, last: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign, kind__in=OTHER_KINDS, seq__gte=first, seq__lte=last)
    return events.exclude(kind="edits", character__kind=Seat.Kind.NPC).only(*event_rows.FIELDS)


@prepared
def _revised_later(campaign: int, first: int, last: int) -> QuerySet[Event]:
    revisions = Event.objects.filter(campaign=campaign, revises__isnull=False, seq__gt=last)
    return revisions.filter(revises__gte=first, revises__lte=last)


@prepared
def _size(campaign: int, first: int, last: int) -> QuerySet[Event, Any]:
    played = _played.queryset(campaign, first, last)
    return played.values_list("campaign").annotate(size=Sum(Length("details")))


class RecappedRoll(NamedTuple):
    event: int
    line: Line

    def json(self) -> Json:
        return self.line.result | {"name": self.line.name, "event": self.event}


class Recap:
    """Its sanity histories cover `charted` sessions: those ending with this one or, early on, the campaign's first."""

    def __init__(self, viewer: Viewer, session: int, charted: int = 0) -> None:
        self.viewer, self.session, self.periods = viewer, session, periods(viewer.campaign)
        if not (own := [each for each in self.periods if each.session == session]):
            raise NotFound
        _require_room(viewer.campaign, own[0].first, own[-1].last)
        found = {each.downtime: _Span(viewer, each) for each in own}
        self.played, self.downtime = found[False], found.get(True)
        # A character that has been deleted since still had its part in the session.
        seats = {seat.pk: seat for seat in viewer.roster.characters}
        seats |= {seat_id: viewer.roster.seats[seat_id] for span in found.values() for seat_id in span.lines}
        last = max(session, charted)
        self.reach = [each for each in self.periods if min(session, last - charted + 1) <= each.session <= last]
        self.ledgers = movements.ledgers(viewer.campaign, [*seats.values()], self.reach[0].first, self.reach[-1].last)

    @cached_property
    def rolls(self) -> list[RecappedRoll]:
        """From the best to the worst."""
        return sorted(self.played.rolls(self.ledgers), key=_merit, reverse=True)

    @property
    def best(self) -> list[RecappedRoll]:
        return [roll for roll in self.rolls[:3] if roll.line.result["outcome"] in GOOD]

    @property
    def worst(self) -> list[RecappedRoll]:
        return [roll for roll in self.rolls[:-4:-1] if roll.line.result["outcome"] not in GOOD]

    def json(self, most_found: int | None = None) -> Json:
        return {
            "session": self.session,
            **game_sessions.written_json(self.viewer, self.session),
            **discoveries.of_session(self.viewer, self.session, self.periods, most_found),
            "rolls": len(self.rolls),
            "characters": self.played.tallies(self.ledgers),
            "best": [roll.json() for roll in self.best],
            "worst": [roll.json() for roll in self.worst],
            "downtime": self.downtime and {"characters": self.downtime.tallies(self.ledgers)},
        }


def _require_room(campaign: Campaign, first: int, last: int) -> None:
    if last - first >= MOST_EVENTS or any(size > MOST_MB * 10**6 for _, size in _size.tuples(campaign.pk, first, last)):
        limit = f"A recap covers at most {MOST_EVENTS:,} events, or {MOST_MB} MB of them."
        raise ValidationError({"detail": [f"{limit} This game session is longer, but the log has all of it."]})


def _merit(roll: RecappedRoll) -> tuple[int, int]:
    result = roll.line.result
    return (BAD + GOOD).index(result["outcome"]), result.get("successes", 0) - result.get("roll", 0)


def _growth(results: Iterable[list[Result]]) -> Json:
    gains, awarded = Counter[str](), 0
    for each in results:
        experience = find_or_blank(each, Experience)
        gains.update({experience.raised: 1} if experience.raised else find_or_blank(each, Improvement).improved)
        awarded += experience.awarded or 0
    return {"improved": dict(+gains), "experience": awarded}


class _Span:
    """One period's events, as a viewer may know them."""

    def __init__(self, viewer: Viewer, period: Period) -> None:
        self.viewer, self.period = viewer, period
        stretch = viewer.campaign.pk, period.first, period.last
        events = event_rows.read_prepared(_played, *stretch) + event_rows.read_prepared(_revised_later, *stretch)
        self.events = sorted(events, key=attrgetter("place", "seq"))
        self.entries = event_rows.open_entries(viewer, [event for event in self.events if not event.undone])

        # By character and event: the results in force whose originals are of this period.
        self.lines: dict[int, dict[LogEntry, Line]] = defaultdict(dict)
        for entry in self.entries.values():
            for line in entry.lines if entry.event.place >= period.first and entry.event.action != UNDO else []:
                if line.id and not line.replaced and entry.seats[line.id].kind == Seat.Kind.PC:
                    self.lines[line.id][entry] = line

    def _results(self, seat_id: int, ledger: Ledger) -> dict[LogEntry, list[Result]]:
        lines = self.lines.get(seat_id, {})
        return {entry: line.results for entry, line in lines.items() if entry.event.place > ledger.since}

    def rolls(self, ledgers: dict[int, Ledger]) -> Iterator[RecappedRoll]:
        for seat_id in self.lines:
            for entry, results in self._results(seat_id, ledgers[seat_id]).items():
                if (attempt := find(results, Attempt)) and (roll := attempt.for_recap()):
                    kept = [roll, *(result for result in results if isinstance(result, Overruled))]
                    yield RecappedRoll(entry.event.pk, Line(None, str(entry.seats[seat_id]), kept, replaced=False))

    def tallies(self, ledgers: dict[int, Ledger]) -> list[Json]:
        """A tally for each character with a result or a change, ordered by their first one."""
        found = []
        for seat_id, ledger in ledgers.items():
            seat, results = self.viewer.roster.seats[seat_id], self._results(seat_id, ledger)
            places = [entry.event.place for entry, result in results.items() if result]
            tally: Json = {"id": seat_id, "name": str(seat), "broke": []}
            for figure in SUFFIXES:
                known = self._count(tally, seat, ledger, figure, results)
                places += [each.place for each in known if self.viewer.controls(seat)]
            tally |= self._dots(seat, ledger, results)
            tally["died"] = any(entry.event.action == "confirm-death" for entry in results)
            tally |= _growth(results.values())
            if places or tally["derangements"] or tally["dots_owed"] or tally["humanity"]:
                found.append((min(places, default=self.period.last), tally))
        return [tally for _, tally in sorted(found, key=lambda pair: pair[0])]

    def _count(
        self, tally: Json, seat: Seat, ledger: Ledger, figure: str, results: dict[LogEntry, list[Result]]
    ) -> list[Movement]:
        """Adds one figure's keys to the tally, and gives the movements that it counted."""
        period, own, suffix = self.period, self.viewer.controls(seat), SUFFIXES[figure]
        every = [each for each in ledger.movements[figure] if period.first <= each.place <= period.last]
        known = [each for each in every if each.event.pk in self.entries]
        lost = gained = 0
        for event_id, run in groupby(known, attrgetter("event.pk")):
            entry, moved = self.entries[event_id], list(run)
            down = sum(max(0, each.before - each.after) for each in moved)
            up = sum(max(0, each.after - each.before) for each in moved)
            reported = results.get(entry, [])
            if not own:  # for someone else's character, count only what the log has shown this viewer
                told_lost, told_gained = movements.lost_and_gained(figure, reported)
                down, up = min(down, told_lost or 0), min(up, told_gained)
            lost, gained = lost + down, gained + up
            if figure != PERMANENT and (own or (figure == TEMPORARY and find_or_blank(reported, TemporaryLoss).broke)):
                tally["broke"] += [{"how": each.broke, "cause": entry.cause(seat.pk)} for each in moved if each.broke]

        world = self.viewer.campaign.world
        in_use = world.ruleset.has_san and seat.sheet.sanity.has_san if figure == SAN else world.dots
        whole = own and in_use and len(known) == len(every)
        tally[f"first{suffix}"] = ledger.at(figure, period.first - 1) if whole else None
        tally[f"lost{suffix}"], tally[f"gained{suffix}"] = lost, gained
        tally[f"last{suffix}"] = ledger.at(figure, period.last) if whole else None
        return known

    @cached_property
    def _derangement_changes(self) -> list[tuple[EventRow, Change]]:
        events = {event.pk: event for event in self.events}
        changes = Change.objects.filter(event__in=events, path__startswith="derangements/").order_by("event")
        return [(events[change.event_id], change) for change in changes]

    def _dots(self, seat: Seat, ledger: Ledger, results: dict[LogEntry, list[Result]]) -> Json:
        """The dots that each derangement and Humanity gained or lost, and those that still wait for a name."""
        places = {entry.event.place for entry in results if self.viewer.controls(seat)}
        names, dots = {key: row.name for key, row in seat.sheet.derangements.items()}, Counter[str]()
        for event, change in self._derangement_changes if self.viewer.campaign.world.dots else []:
            if change.record != seat.pk or event.place not in places:
                continue
            before: Any = change.before
            after: Any = change.after
            match change.path.split("/"):
                case [_, key]:
                    names.setdefault(key, (after or before)["name"])
                    dots[key] += (after["dots"] if after else 0) - (before["dots"] if before else 0)
                case [_, key, "dots"]:
                    dots[key] += after - before
        bought = {entry.event.place for entry, each in results.items() if find_or_blank(each, Experience).raised}
        return {
            "derangements": {names.get(key, key.replace("-", " ").capitalize()): n for key, n in dots.items() if n},
            "dots_owed": max(0, sum(ledger.owed.get(place, 0) for place in places)),
            "humanity": sum(ledger.humanity.get(place, 0) for place in places - bought),  # those are in `improved`
        }
