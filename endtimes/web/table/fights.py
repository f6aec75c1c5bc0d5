"""The tracker, which stands at the top of every live page, and one combatant's options."""

from itertools import groupby
from operator import itemgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.exceptions import NotFound

from campaigns.actions import ACTIONS
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Choice, Context, ammunition, dotted, effect_sentence
from endtimes.web.reversing import url
from endtimes.web.rulesets import pages_of
from sheets.fields import Json
from sheets.representation import listed

URGENT = [action for action in ACTIONS if action.page.on_fight_card and action.page.menu == "urgent"]
PHASE = itemgetter("phase")


def _with_limits(viewer: Viewer, combatant: Json) -> Json:
    """Say whether it may act. A keeper may exceed a round's limits, but an unanswered hit stops anyone."""
    hit = viewer.roster.is_hit(combatant["character"])
    has_time = viewer.is_keeper or pages_of(viewer.campaign).has_time(combatant)
    shots = viewer.campaign.fight.sweeping(combatant["character"])
    sweep = {"burst": shots, "target": ""} if shots else {}  # the same burst again, but not at the last target
    return combatant | {"hit": hit, "may_act": has_time and not hit and not combatant["down"], "sweep": sweep}


def _card(viewer: Viewer, combatant: Json) -> Json:
    seat, ruleset = viewer.roster.seats[combatant["character"]], pages_of(viewer.campaign)
    c, weapons = viewer.character(seat, brief=True), listed(seat.sheet.weapons)
    held = next((weapon for weapon in weapons if weapon["name"] == combatant["holding"]), None)
    effects = [] if c["status"] == "dead" else [each for each in c["effects"] if not each["kind"].endswith("_lately")]
    card = combatant | {"c": c, "weapons": weapons, "held": held}
    return card | {
        "hidden": c["kind"] == "npc" and not c["shown"],
        "injury": "Out of play." if viewer.campaign.world.out_of_play(seat.sheet) else ruleset.injury(card),
        "notes": dotted(*ruleset.card_notes(viewer, card, [f"{held['name']} {ammunition(held)}"] if held else [])),
        "effects": [effect_sentence(each, viewer.campaign.clock, timed=each["kind"] == "dying") for each in effects],
        "urgent": [action for action in URGENT if action.offered(viewer, seat)],
    }


def _order(viewer: Viewer, fight: Json) -> list[tuple[int, list[Json]]]:
    """The round's turns, by phase. Players see only those that are still to come."""
    turns = [turn for turn in fight["turns"] if viewer.is_keeper or not turn["done"]]
    return [(phase, list(group)) for phase, group in groupby(sorted(turns, key=PHASE), PHASE)]


def context(viewer: Viewer, *, everyone: bool, subject: int) -> Context:
    """The tracker's context. Players get their own cards; a keeper gets all if `everyone`, else only `subject`'s."""
    if not viewer.campaign.fight.round:
        return {"fight": None, "acting": None}
    fight = tracker.fight_json(viewer)
    own = {each["character"]: _with_limits(viewer, each) for each in fight["combatants"] if "dex" in each}
    shown = [each for each in own.values() if everyone or not viewer.is_keeper or each["character"] == subject]
    return {
        "fight": fight,
        "order": _order(viewer, fight),
        "cards": [_card(viewer, each) for each in shown],
        "own": own,
        "acting": fight["now"] and own.get(fight["now"]["character"]),
    }


@require_safe
def combatant(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, seats=id)
    seat = viewer.own_seat(id)
    if not (found := [each for each in tracker.fight_json(viewer)["combatants"] if each["character"] == id]):
        raise NotFound("This character is not in a fight.")
    ruleset, card = pages_of(viewer.campaign), _card(viewer, _with_limits(viewer, found[0]))
    options = ruleset.combatant_options(viewer, seat, card)
    if viewer.is_keeper:
        options["choices"].append(Choice("Leave the fight", "post", url("act", id, "leave-fight")))
    return render(request, ruleset.template("fight/options.html"), options | {"card": card, "ruleset": ruleset})
