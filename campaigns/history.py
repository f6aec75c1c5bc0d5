"""Looking back: a character's sanity over time, and the recap of a game session. Both are read from the log."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from rest_framework.exceptions import NotFound

from campaigns import log
from campaigns.models import Change, Seat
from campaigns.viewer import Viewer
from rules.sanity import traits
from sheets.representation import Json, game_time

LONGEST_COURSE = 500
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


def _changes(viewer: Viewer, seat: Seat, count: int) -> Any:
    path = "dot_sanity/temporary" if viewer.campaign.world.storyteller else "sanity/current"
    changes = Change.objects.filter(kind=Seat.KIND, record=seat.pk, path=path, event__undone=False)
    return changes.exclude(event__action="undo").order_by("-event")[:count]


def _now(viewer: Viewer, seat: Seat) -> int:
    return seat.sheet.dot_sanity.temporary if viewer.campaign.world.storyteller else seat.sheet.sanity.current


def trend(viewer: Viewer, seat: Seat, count: int = 12) -> list[int]:
    return [*reversed(_changes(viewer, seat, count).values_list("before", flat=True)), _now(viewer, seat)]


def course(viewer: Viewer, seat: Seat) -> list[Point]:
    """SAN, or in a chronicle T.S., after each change. One that the viewer may not see has no cause."""
    changes = list(_changes(viewer, seat, LONGEST_COURSE).select_related("event"))[::-1]
    if not changes:
        has_states = viewer.campaign.world.options.traits and not viewer.campaign.world.storyteller
        return [Point(_now(viewer, seat), traits.resting_state(seat.sheet.sanity).value if has_states else None)]
    viewer.roster.fetch(part.id for change in changes for part in change.event.story.parts)
    points = [Point(changes[0].before or 0)]
    for change in changes:
        entry, event = log.Entry(viewer, change.event), change.event
        result = next((line.result for line in entry.lines if line.id == seat.pk), {})
        broke = bool(result.get("began") or result.get("broke"))
        cause = (entry.cause(seat.pk) or entry.title) if entry.open else ""
        points.append(
            Point(change.after or 0, result.get("state"), cause, broke, event.session, game_time(event.clock), event.pk)
        )
    return points


def recap(viewer: Viewer, session: int) -> Json:
    """Made of what the viewer may see, so a player's leaves out the secrets."""
    if not 1 <= session <= viewer.campaign.session:
        raise NotFound
    tallies: dict[int, Json] = defaultdict(lambda: {"lost": 0, "gained": 0, "broke": [], "improved": {}})
    rolls = []
    for entry in log.read(viewer, LONGEST_SESSION, after=0, only=log.Filter(session=session)):
        for line in entry.lines:
            result = line.result
            if entry.event.undone or line.id is None or entry.seats[line.id].kind != Seat.Kind.PC or not result:
                continue
            tally = tallies[line.id]
            tally |= {"id": line.id, "name": line.name}
            tally["lost"] += result.get("lost", 0)
            tally["gained"] += result.get("gained", 0) + result.get("regained", 0)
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
