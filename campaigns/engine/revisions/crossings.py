"""Where a difference would change an outcome, and not just a figure: a death, a broken mind, a cure, a sixth dot.

No carrying can make such a result right, so the keeper is told which events are concerned.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import msgspec

from campaigns.engine.changes import Key
from campaigns.engine.revisions import courses
from campaigns.engine.revisions.amendments import Amendment
from campaigns.engine.revisions.past import Past
from campaigns.models import Document, Event, Seat
from campaigns.models.log import UNDO
from rules.core.documents import overlap
from rules.core.results import Result
from rules.core.sheet import Sheet
from rules.core.undoing import Replay, Stage, Tips


class Whole(NamedTuple):
    """A revision, and the places of the events that cite its target and so go too, such as a loss's rationalization.

    They pull a figure opposite ways, so only their sum can tell whether it would have crossed a line.
    """

    first: Amendment
    along: set[int]


def later_places(amendment: Amendment, key: Key, whole: Whole) -> Iterator[int]:
    """The places of the later events that would have ended otherwise for a character."""
    past, history, rules = amendment.past, amendment.past[key], amendment.past.rules
    judged = whole.first if amendment.place in whole.along else amendment
    without = whole.along if judged is whole.first else ()
    for shift in amendment.then[key]:
        if (crosses := rules.crossings.get(shift.path)) and rules.amount(shift, history.today):
            for stage in courses.follow(judged.past, key, shift.path, judged.place, judged.then.get(key, []), without):
                if stage.place > amendment.place and crosses(stage, partial(_results, past, key, stage.place)):
                    yield stage.place
    yield from _tipped([amendment], key)
    yield from _deaths(amendment, key)


def tipped_together(amendments: list[Amendment]) -> Iterator[int]:
    """The places of later events that only the sum of these tips: two breaks undone may make a therapy a cure."""
    in_order = sorted(amendments, key=lambda each: each.place)
    for key in {key for each in amendments for key in each.then if key[0] == Seat.KIND}:
        tipping = [each for each in in_order if key in each.then and any(_tipping_points(each, key))]
        if len(tipping) > 1:
            yield from _tipped(tipping, key)


def _tipped(amendments: list[Amendment], key: Key) -> Iterator[int]:
    """`amendments` are oldest first."""
    first = amendments[0]
    history = first.past[key]
    passed_over = history.edited | {each.place for each in amendments}
    for paths, tips in {point for each in amendments for point in _tipping_points(each, key)}:
        for place in {place for path in paths for place in history.touches(path, first.place)} - passed_over:
            if tips(_replay(amendments, key, place, history.before(place), history.after(place)), history.rules.world):
                yield place


def own_paths(amendment: Amendment, key: Key, *, known: int) -> Iterator[str]:
    """For a result that comes back as it stood at event `known`: the paths whose values no longer lead to it."""
    past, history, rules, place = amendment.past, amendment.past[key], amendment.past.rules, amendment.place
    if key[0] != Seat.KIND or place in history.edited:
        return
    before, after = history.before(place, known=known), history.before(place + 1, known=known)
    for path, start in courses.as_played(past, key, place).items():
        was, refills = (rules.number(before, path), rules.number(after, path)), rules.refills(path, before, after)
        if (crosses := rules.crossings.get(path)) and was[0] not in (start, was[1]):
            other = rules.runs_out_into.get(path)
            paid = bool(other and rules.number(after, other) < rules.number(before, other))
            stage = Stage(place, was, (start, start + was[1] - was[0]), refills, paid)
            if refills or crosses(stage, partial(_results, past, key, place)):
                yield path
    for paths, tips in _tipping_points(amendment, key):
        if tips(_replay([amendment], key, place, before, after), rules.world):
            yield from paths


def _tipping_points(amendment: Amendment, key: Key) -> Iterator[tuple[tuple[str, ...], Tips]]:
    for paths, tips in amendment.past.rules.tipping_points.items():
        if any(overlap(path, shift.path) for path in paths for shift in amendment.then[key]):
            yield paths, tips


def _replay(amendments: list[Amendment], key: Key, place: int, before: Document, after: Document) -> Replay:
    past = amendments[0].past
    sheet, campaign = partial(msgspec.convert, type=Sheet), past.campaign

    def amended(at: int) -> Document:
        document = past[key].before(at)
        for each in reversed(amendments):  # newest first, as they are undone
            document = each.carried_into(document, key, at)
        return document

    would_be = sheet(amended(place)), sheet(amended(place + 1))
    seconds = campaign.as_stored(place + 1)["clock"] - campaign.as_stored(place)["clock"]
    return Replay((sheet(before), sheet(after)), would_be, seconds)


def _deaths(amendment: Amendment, key: Key) -> Iterator[int]:
    history, rules = amendment.past[key], amendment.past.rules
    track = rules.wound_track
    marked = track and any(shift.path.startswith(f"{track}/") for shift in amendment.then[key])
    marks = history.touches(track, amendment.place) if track and marked else []
    for place in [*history.touches("status", amendment.place), *marks]:
        was, would = history.after(place), amendment.would_be(key, place + 1)
        was_hurt, would_be_hurt = (rules.is_mortally_hurt(msgspec.convert(each, Sheet)) for each in (was, would))
        if was["status"] == Seat.Status.DEAD != history.before(place)["status"]:
            yield from [place] if was_hurt and not would_be_hurt else []
        elif marked and (was_hurt or would_be_hurt):
            yield place


def _results(past: Past, key: Key, place: int) -> list[Result]:
    """The character's results that are in force at a place."""
    versions = Event.at_places(past.viewer.campaign, [place]).filter(undone=False)
    parts = (part for each in versions.exclude(action=UNDO).order_by("-seq") for part in each.details.parts)
    return next((part.results for part in parts if part.id == key[1]), [])
