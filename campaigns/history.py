"""Looking back: a character's sanity over time, and the recap of a game session. Both are read from the log."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import groupby

from rest_framework.exceptions import NotFound

from campaigns import browsing, log
from campaigns.models import Change, Seat
from campaigns.viewer import Viewer
from sheets.representation import Json, game_time

LONGEST_COURSE = 500
PERMANENT = "dot_sanity/permanent"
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


def course(viewer: Viewer, seat: Seat, track: str, count: int = LONGEST_COURSE) -> list[Point]:
    """SAN or T.S. after each change. One that the viewer may not see has no cause. A break is a fall to 0 and back."""
    dots = track == "T.S."
    path = "dot_sanity/temporary" if dots else "sanity/current"
    changes = Change.objects.filter(kind=Seat.KIND, record=seat.pk, path__in=[path, PERMANENT] if dots else [path])
    changes = changes.filter(event__undone=False).exclude(event__action="undo").select_related("event")
    newest_first = list(changes.order_by("-event")[:count])
    viewer.roster.fetch(part.id for change in newest_first for part in change.event.story.parts)

    value = seat.sheet.dot_sanity.temporary if dots else seat.sheet.sanity.current
    points = []
    for _, run in groupby(newest_first, lambda change: change.event_id):
        by_path = {change.path: change for change in run}
        entry = log.Entry(viewer, event := next(iter(by_path.values())).event)
        result = next((line.result for line in entry.lines if line.id == seat.pk and not line.replaced), {})
        cause = "Overruled" if event.story.corrects else entry.cause(seat.pk) or entry.title
        point = Point(
            value,
            None if dots else result.get("state"),
            cause if entry.open else "",
            False,
            event.session,
            game_time(event.clock),
            event.pk,
        )
        if dots and result.get("broke"):
            points += [replace(point, cause="Refilled"), replace(point, value=0, broke=True)]
        else:
            points.append(replace(point, broke=not dots and "began" in result))
        value = (by_path[path].before or 0) if path in by_path else value
    return [Point(value), *reversed(points)]


def recap(viewer: Viewer, session: int) -> Json:
    """Made of what the viewer may see, so a player's leaves out the secrets."""
    if not 1 <= session <= viewer.campaign.session:
        raise NotFound
    tallies: dict[int, Json] = defaultdict(
        lambda: {"lost": 0, "gained": 0, "lost_dots": 0, "gained_dots": 0, "broke": [], "improved": {}}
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
