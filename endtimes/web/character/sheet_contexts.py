"""Template contexts for a character's live pages. Templates get the character only as JSON filtered for the viewer."""

from django.http import QueryDict

from campaigns.actions import ACTIONS
from campaigns.actions.common.characters import EDIT
from campaigns.engine.action import is_up_to
from campaigns.engine.perform import authorize
from campaigns.journal import clues, prose
from campaigns.log import game_sessions, sanity_history
from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from endtimes.common.queries import whole_number
from endtimes.web.character import character_texts, charts, things
from endtimes.web.display import Context, Fact, filled
from endtimes.web.rulesets import pages_of
from sheets.fields import Json

SHARED_TABS = {"story": "Things", "log": "Log"}
# The editor's regions that have a link at the top of its page.
JUMPS = {
    "body": "Body",
    "attributes": "Attributes",
    "mind": "Mind",
    "dots": "Sanity",
    "skills": "Skills",
    "abilities": "Abilities",
    "spells": "Spells",
    "gear": "Gear",
    "weapons": "Weapons",
    "notes": "Notes",
    "seat": "At the table",
}


def history(viewer: Viewer, subject: int, query: QueryDict) -> Context:
    seat = viewer.own_seat(subject)
    until = min(whole_number(query, "until", 0), viewer.campaign.seq)
    earlier, tracks = sanity_history.stretch(viewer, seat, until or viewer.campaign.seq)
    drawn = {track: charts.of_party({(seat.pk, str(seat)): points}, track) for track, points in tracks.items()}
    return {
        "regions": ["tracks"],
        "c": viewer.character(seat, brief=True),
        "tracks": tracks,
        "charts": drawn,
        "until": until,
        "earlier": earlier,
        "titles": game_sessions.titles(viewer.campaign),
    }


def personal_facts(viewer: Viewer, c: Json) -> list[Fact]:
    return [
        ("Player", c["player"]),
        (pages_of(viewer.campaign).occupation_label, c["occupation"]),
        ("Age", c["age"]),
        ("Pronouns", c["pronouns"]),
        ("Home", c["home"]),
    ]


def tags(c: Json) -> list[str]:
    possible = {
        "Hidden": c["kind"] == "npc" and c.get("shown") is False,
        c.get("status", "").title(): c.get("status", "active") != "active",
        "Draft": c.get("in_play") is False,
    }
    return [tag for tag, applies in possible.items() if applies]


def _menus(viewer: Viewer, seat: Seat, *, hit: bool) -> dict[str, list[Json]]:
    menus: dict[str, list[Json]] = {}
    for action in ACTIONS:
        if action.page.menu and action.offered(viewer, seat) and not (hit and action.needs.effort):
            choice = {"slug": action.slug, "title": action.title, "help": action.help}
            menus.setdefault(action.page.menu, []).append(choice)
    return menus


def sheet(viewer: Viewer, subject: int) -> Context:
    seat, ruleset = viewer.seat(subject), pages_of(viewer.campaign)
    c, edits, dead = viewer.character(seat), viewer.controls(seat), seat.status == Seat.Status.DEAD
    texts = character_texts.drawn(viewer, seat)
    context: Context = {
        "c": c,
        "texts": texts,
        "has_markup": not all(text.is_plain for text in texts.values()),
        "edits": edits,
        "acts": edits and not dead,
        "readable": viewer.sight(seat) >= Sight.SHEET,
        "claimable": seat.claimable and not viewer.is_keeper,
        "tags": tags(c),
    }
    if not context["readable"]:
        return context | {"regions": ["head", "story"], "tab_names": SHARED_TABS | {"story": "Story"}}
    hit = edits and viewer.roster.is_hit(seat.pk)
    is_free = edits and not (dead or hit)
    notes = {"private_notes": "Private notes", "keeper_notes": viewer.campaign.worded("Keeper's notes")}
    own, has_leads = ruleset.sheet(viewer, seat, c), viewer.is_keeper and seat.kind == Seat.Kind.NPC
    return {
        **context,
        "incapacity": "",
        "own_traits": c["traits"],
        "things": things.rows(c),
        **own,
        "regions": ["head", "notices", *own["regions"], "things", "story", *(["clues/leads"] if has_leads else [])],
        "leading_here": clues.leading_to(viewer, seat) if has_leads else [],
        "tab_names": {**ruleset.sheet_tabs, **SHARED_TABS},
        "hit": hit,
        "may_act": is_free and is_up_to("action", viewer, seat),
        "may_check": is_free and is_up_to("check", viewer, seat),
        "menus": _menus(viewer, seat, hit=hit),
        "vitals": ruleset.vitals(c),
        "effects": [] if dead else c["effects"] + c.get("secret_effects", []),
        "facts": filled(personal_facts(viewer, c) + ruleset.facts(c, viewer.campaign.world)),
        "notes": {field: label for field, label in notes.items() if field in texts},
    }


def editor(viewer: Viewer, subject: int) -> Context:
    seat = viewer.seat(subject)
    authorize(viewer, EDIT, seat)
    c, own = viewer.character(seat), pages_of(viewer.campaign).editor(viewer, seat)
    regions = ["who", *own["regions"], "afflictions", "gear", "weapons", "notes", "seat"]
    nobody = {"": "Nobody: any player may take it" if c["free"] else "Nobody"}
    return own | {
        "regions": regions,
        "jumps": {name: label for name, label in JUMPS.items() if name in regions},
        "c": c,
        "warnings": {field: character_texts.warning(viewer, seat, field) for field in prose.FIELDS},
        "creating": False,
        "guarded": seat.in_play and not viewer.is_keeper,
        "players": nobody | {member.name: member.name for member in viewer.roster.members.values() if member.active},
    }


def creation_step(step: str, viewer: Viewer, subject: int) -> Context:
    context, seat, ruleset = editor(viewer, subject), viewer.seat(subject), pages_of(viewer.campaign)
    if seat.in_play or step not in ruleset.steps:
        return context | {"regions": []}  # the view redirects to the sheet
    names, allowances = [None, *ruleset.steps, None], context["c"]["budget"]["allowances"]
    return {
        **context,
        "regions": ruleset.steps[step].regions,
        "creating": True,
        "step": step,
        "previous_step": names[names.index(step) - 1],
        "next_step": names[names.index(step) + 1],
        "allowances": allowances,
        "unspent": [
            (each["label"], each["points"] - each["spent"]) for each in allowances if each["spent"] < each["points"]
        ],
        **ruleset.creation(viewer, seat, context["c"], step),
    }
