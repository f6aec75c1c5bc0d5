"""The tracker, which stands at the top of every live page, and one combatant's options."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.exceptions import NotFound

from campaigns.actions import ACTIONS
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from endtimes.web.sheet_contexts import Context
from rules.percentile.combat import order, styles
from sheets.dots.representation import listed
from sheets.fields import Json

AT_HAND = [action for action in ACTIONS if action.page.on_fight_card]


def _with_limits(viewer: Viewer, combatant: Json) -> Json:
    """What would only be refused is not offered. The keeper may go past a round's limits, but not past a hit."""
    hit = viewer.roster.is_hit(combatant["character"])
    has_time = combatant["left"] or viewer.is_keeper or viewer.campaign.world.storyteller
    return combatant | {"hit": hit, "may_act": has_time and not hit and not combatant["down"]}


def _card(viewer: Viewer, combatant: Json) -> Context:
    seat = viewer.roster.seats[combatant["character"]]
    weapons = listed(seat.sheet.weapons)
    return combatant | {
        "c": viewer.character(seat, brief=True) | {"acts": True},
        "weapons": weapons,
        "held": next((weapon for weapon in weapons if weapon["name"] == combatant["holding"]), None),
        "menu": [action for action in AT_HAND if action.offered(viewer, seat)],
    }


def context(viewer: Viewer, *, everyone: bool, subject: int) -> Context:
    """A player has a card for each of their characters. A keeper has `everyone`'s, or else the open sheet's."""
    if not viewer.campaign.fight.round:
        return {"fight": None}
    fight = tracker.fight_json(viewer)
    own = [_with_limits(viewer, each) for each in fight["combatants"] if "dex" in each]
    shown = [each for each in own if everyone or not viewer.is_keeper or each["character"] == subject]
    return {
        "fight": fight,
        "cards": [_card(viewer, each) for each in shown],
        "own": {each["character"]: each for each in own},
        "phases": order.PHASES,
    }


@require_safe
def combatant(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, seats=id)
    seat = viewer.own_seat(id)
    if not (found := [each for each in tracker.fight_json(viewer)["combatants"] if each["character"] == id]):
        raise NotFound("This character is not in a fight.")
    sheet, world = seat.sheet, viewer.campaign.world
    return render(
        request,
        "fight/options.html",
        {
            "viewer": viewer,
            "campaign": viewer.campaign,
            "card": _card(viewer, _with_limits(viewer, found[0])),
            "artist": styles.is_artist(sheet, world),
            "combines": styles.known(sheet, world, "Combination"),
            "most_blocks": styles.tries(sheet, world, "Double Block"),
        },
    )
