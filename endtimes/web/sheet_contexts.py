"""What a character's live pages are drawn from. It reaches a template only as the JSON that its viewer may see."""

from collections import Counter
from typing import Any

from campaigns.actions import ACTIONS
from campaigns.actions.common.characters import EDIT
from campaigns.engine.perform import authorize
from campaigns.log import sanity_history
from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from endtimes.web import charts
from rules.percentile.creation.body import youngest
from rules.percentile.creation.occupations import OCCUPATIONS
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills import catalogue
from rules.storyteller import health
from rules.storyteller.dots import STANDARD_ABILITIES
from rules.storyteller.mortal import BACKGROUNDS

Context = dict[str, Any]

Steps = dict[str, tuple[str, list[str]]]

# Making a character: each step's title and regions.
PERSON = ("Person", ["edit/who", "edit/gear", "edit/weapons", "edit/notes"])
PERCENTILE_STEPS: Steps = {
    "start": ("Body", ["characteristics", "age"]),
    "life": ("Life", ["origin", "occupation"]),
    "skills": ("Skills", ["budget", "points"]),
    "mind": ("Mind", ["edit/mind"]),
    "person": PERSON,
    "ready": ("Ready", ["review"]),
}
MORTAL_STEPS: Steps = {
    "start": PERSON,
    "attributes": ("Attributes", ["budget", "edit/attributes"]),
    "abilities": ("Abilities", ["budget", "edit/abilities", "edit/lores"]),
    "edges": ("Edges", ["budget", "edit/advantages", "edit/dots", "edit/own"]),
    "ready": ("Ready", ["review"]),
}
STEP_NAMES = PERCENTILE_STEPS.keys() | MORTAL_STEPS.keys()


def steps_of(viewer: Viewer) -> Steps:
    return MORTAL_STEPS if viewer.campaign.world.storyteller else PERCENTILE_STEPS


def course(viewer: Viewer, subject: int) -> Context:
    seat = viewer.own_seat(subject)
    courses = sanity_history.courses(viewer, seat)
    drawn = {track: charts.of_party({(seat.pk, str(seat)): points}, track) for track, points in courses.items()}
    return {"regions": ["course"], "c": viewer.character(seat, brief=True), "courses": courses, "charts": drawn}


def sheet(viewer: Viewer, subject: int) -> Context:
    seat, world = viewer.seat(subject), viewer.campaign.world
    edits = viewer.controls(seat)
    context: Context = {"c": viewer.character(seat), "edits": edits, "acts": edits and seat.status != Seat.Status.DEAD}
    if viewer.sight(seat) < Sight.SHEET:
        return context | {"regions": ["head", "story"]}
    context["hit"] = hit = edits and viewer.roster.is_hit(seat.pk)
    offered = (action for action in ACTIONS if action.page.menu and action.offered(viewer, seat))
    context["menu"] = [action for action in offered if not (hit and action.needs.effort)]
    if world.storyteller:
        regions = ["head", "notices", "mortal", "dots", "health", "own", "deeds", "story"]
        return context | {"regions": regions, "levels": health.LEVELS, "boxes": health.boxes(seat.sheet.damage)}
    landings = traits.landings(seat.sheet.sanity, world)
    shares = Counter(landings)
    return context | {
        "regions": [
            "head",
            "notices",
            "stats",
            "mind",
            "skills",
            "arms",
            "own",
            "deeds",
            "story",
            *(["dots"] if world.dots else []),
        ],
        "landings": landings,
        "shares": {state: shares[state] for state in State},
    }


def editor(viewer: Viewer, subject: int) -> Context:
    seat = viewer.seat(subject)
    authorize(viewer, EDIT, seat)
    world = viewer.campaign.world
    if world.storyteller:
        figures = ["attributes", "abilities", "lores", "advantages", "dots"]
    else:
        figures = ["body", "mind", *(["dots", "lores"] if world.dots else []), "skills", "reputations", "spells"]
    return {
        "regions": ["who", *figures, "own", "gear", "weapons", "notes", "seat"],
        "standard_abilities": STANDARD_ABILITIES,
        "backgrounds": BACKGROUNDS,
        "c": viewer.character(seat),
        "guarded": seat.in_play and not viewer.is_keeper,
        "players": [(member.name, member.name) for member in viewer.roster.members.values() if member.active],
        "standard": () if seat.sheet.creature else frozenset(catalogue.STANDARD),
        "suggestions": catalogue.STANDARD
        if seat.sheet.creature
        else [f"{name} ()" for name in catalogue.WITH_SUBJECTS],
    }


def making(step: str, viewer: Viewer, subject: int) -> Context:
    context, seat = editor(viewer, subject), viewer.seat(subject)
    steps = steps_of(viewer)
    if seat.in_play or step not in steps:
        return context | {"regions": []}  # the view sends it on to the sheet
    return context | {
        "regions": steps[step][1],
        "step": step,
        "steps": {name: title for name, (title, _) in steps.items()},
        "occupations": OCCUPATIONS,
        "youngest": youngest(seat.sheet),
        "aged": seat.sheet.aged,
    }
