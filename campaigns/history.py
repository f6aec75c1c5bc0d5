"""Looking back: a character's sanity over time, and the recap of a game session. Both are read from the log."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from rest_framework.exceptions import NotFound

from campaigns import browsing, log
from campaigns.models import Change, Event, Seat
from campaigns.viewer import Viewer
from sheets.fields import Json
from sheets.representation import game_time

LONGEST_COURSE = 1000
BREAKING = ("sanity-loss", "group-sanity-loss", "rationalize")  # P.S. can also fall with T.S. left standing
LONGEST_SESSION = 5000


@dataclass(frozen=True)
class Point:
    value: int
    state: str | None = None
    cause: str = ""
    broke: bool = False
    session: int | None = None
    clock: str | None = None
    event: int | None = None


def tracks(viewer: Viewer) -> list[str]:
    world = viewer.campaign.world
    return ["SAN"] * (not world.storyteller) + ["T.S."] * world.dots


def outline(seat: Seat, track: str, count: int = LONGEST_COURSE) -> list[Point]:
    """SAN or T.S. after each of its latest changes, from the changes alone. A break of T.S. is a fall to 0 and back."""
    dots = track == "T.S."
    path, breaks = ("dot_sanity/temporary", "dot_sanity/permanent") if dots else ("sanity/current", "sanity/bout")
    changes = Change.objects.filter(kind=Seat.KIND, record=seat.pk, path__in=[path, breaks], event__undone=False)
    newest_first = changes.exclude(event__action="undo").order_by("-event")[:count]
    rows = newest_first.values_list("event", "event__session", "event__action", "path", "before", "after")

    value = seat.sheet.dot_sanity.temporary if dots else seat.sheet.sanity.current
    points = []
    for (event, session, action), run in groupby(rows, lambda row: row[:3]):
        moved: dict[str, Any] = {row[3]: row[4:] for row in run}
        point = Point(value, session=session, event=event)
        if dots and breaks in moved and action in BREAKING and moved[breaks][1] < moved[breaks][0]:
            points += [point, replace(point, value=0, broke=True)]
        elif dots or path in moved:
            points.append(replace(point, broke=not dots and bool(moved.get(breaks, [None, None])[1] or not value)))
        value = (moved[path][0] or 0) if path in moved else value
    return [Point(value), *reversed(points)]


def course(viewer: Viewer, seat: Seat, track: str) -> list[Point]:
    """The outline, with each point's cause and state of mind where the viewer may know them."""
    first, *points = outline(seat, track)
    events = Event.objects.in_bulk({point.event for point in points})
    entries = {entry.event.pk: entry for entry in log.entries(viewer, list(events.values())) if entry.open}

    def told(point: Point) -> Point:
        if not (entry := entries.get(point.event or 0)):
            return point
        result = next((line.result for line in entry.lines if line.id == seat.pk), {})
        cause = "Overruled" if entry.story.corrects else entry.cause(seat.pk) or entry.title
        state = result.get("state") if track == "SAN" else None
        return replace(point, state=state, cause=cause, clock=game_time(entry.event.clock))

    return [first, *map(told, points)]


def recap(viewer: Viewer, session: int) -> Json:
    """Made of what the viewer may see, so a player's leaves out the secrets."""
    if not 1 <= session <= viewer.campaign.session:
        raise NotFound
    tallies: dict[int, Json] = defaultdict(
        lambda: {"lost": 0, "gained": 0, "lost_dots": 0, "gained_dots": 0, "broke": [], "improved": {}, "died": False}
    )
    rolls = []
    for entry in browsing.read(viewer, LONGEST_SESSION, after=0, only=browsing.Filter(session=session)):
        for line in entry.lines:
            result = line.result
            if (
                entry.event.undone
                or line.replaced
                or line.id is None
                or entry.seats[line.id].kind != Seat.Kind.PC
                or not result
            ):
                continue
            tally = tallies[line.id]
            tally |= {"id": line.id, "name": line.name}
            tally["lost_dots" if "track" in result else "lost"] += result.get("lost", 0)
            tally["died"] |= entry.event.action == "confirm-death"
            tally["gained"] += result.get("gained", 0)
            tally["gained_dots"] += result.get("regained", 0)
            tally["improved"] |= {name: gain for name, gain in result.get("improved", {}).items() if gain}
            if began := result.get("began") or (result.get("broke") and "a break"):
                tally["broke"].append({"how": began, "cause": entry.cause(line.id)})
            if "outcome" in result and ("roll" in result or "successes" in result):
                shown: Json = {key: result[key] for key in ("label", "outcome", "roll", "successes") if key in result}
                rolls.append(dict(shown, name=line.name, event=entry.event.pk))
    ranked = sorted(rolls, key=_merit, reverse=True)
    best = [roll for roll in ranked[:3] if roll["outcome"] in ("critical", "success")]
    worst = [roll for roll in ranked[:-4:-1] if roll["outcome"] not in ("critical", "success")]
    return {"session": session, "rolls": len(rolls), "characters": list(tallies.values()), "best": best, "worst": worst}


def _merit(roll: Json) -> tuple[int, int]:
    outcomes = ["botch", "fumble", "failure", "success", "critical"]
    return outcomes.index(roll["outcome"]), roll.get("successes", 0) - roll.get("roll", 0)
