"""What each live page is drawn from. Characters reach a template only as the JSON that their viewer may see."""

from collections import Counter
from typing import Any

from campaigns.actions import ACTIONS
from campaigns.actions.characters import EDIT
from campaigns.models import Seat
from campaigns.perform import authorize
from campaigns.viewer import Sight, Viewer
from rules import clock
from rules.creation.body import youngest
from rules.creation.occupations import OCCUPATIONS
from rules.sanity import traits
from rules.sanity.mind import State
from rules.skills import catalogue
from rules.world import DURATIONS

Context = dict[str, Any]

# Making a character: each step's title and regions.
STEPS = {
    "body": ("Body", ["characteristics", "age"]),
    "life": ("Life", ["origin", "occupation"]),
    "skills": ("Skills", ["budget", "points"]),
    "mind": ("Mind", ["edit/mind"]),
    "person": ("Person", ["edit/who", "edit/gear", "edit/notes"]),
    "ready": ("Ready", ["review"]),
}


def table(viewer: Viewer, subject: int) -> Context:
    party = sorted(viewer.roster.party, key=lambda seat: seat.player_id != viewer.member.pk)
    others = viewer.roster.query().filter(viewer.seen, kind=Seat.Kind.NPC)
    return {
        "regions": ["party", "others", "link"],
        "party": [viewer.character(seat, brief=True) for seat in party],
        "others": [viewer.character(seat, brief=True) for seat in viewer.roster.keep(others)],
    }


def people(viewer: Viewer, subject: int) -> Context:
    members = [member for member in viewer.roster.members.values() if member.active]
    playing = {member: [str(seat) for seat in viewer.roster.party if seat.player_id == member.pk] for member in members}
    return {"regions": ["members"], "playing": playing}


def settings(viewer: Viewer, subject: int) -> Context:
    viewer.require_keeper("change the settings")
    return {
        "regions": ["fields"],
        "c": viewer.campaign_json(),
        "rungs": DURATIONS,
        "units": {unit: unit for unit in clock.UNITS},
    }


def history(viewer: Viewer, subject: int) -> Context:
    return {"regions": []}


def sheet(viewer: Viewer, subject: int) -> Context:
    seat, world = viewer.seat(subject), viewer.campaign.world
    context: Context = {"c": viewer.character(seat), "acts": viewer.controls(seat)}
    if viewer.sight(seat) < Sight.SHEET:
        return context | {"regions": ["head", "story"]}
    landings = traits.landings(seat.sheet.sanity, world)
    shares = Counter(landings)
    return context | {
        "regions": ["head", "notices", "stats", "mind", "skills", "deeds", "story"],
        "landings": landings,
        "shares": {state: shares[state] for state in State},
        "menu": [each for each in ACTIONS if each.menu and each.offered(viewer, seat)],
    }


def editor(viewer: Viewer, subject: int) -> Context:
    seat = viewer.seat(subject)
    authorize(viewer, EDIT, seat)
    return {
        "regions": ["who", "body", "mind", "skills", "reputations", "gear", "spells", "notes", "seat"],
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
    if seat.in_play:
        return context | {"regions": []}  # the view sends it on to the sheet
    return context | {
        "regions": STEPS[step][1],
        "step": step,
        "steps": {name: title for name, (title, _) in STEPS.items()},
        "occupations": OCCUPATIONS,
        "youngest": youngest(seat.sheet),
        "aged": seat.sheet.aged,
    }
