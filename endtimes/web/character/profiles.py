"""A profile leads with who someone is. It is the page of an NPC, and of a free character that nobody has read yet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.journal import clues
from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from endtimes.web.character import character_texts, sheet_contexts
from endtimes.web.display import Context, dotted
from endtimes.web.rulesets import pages_of

REGIONS = ["who", "figures", "keepers-notes"]


def is_profiled(viewer: Viewer, seat: Seat) -> bool:
    """A player who has been given an NPC to play gets its sheet."""
    if seat.kind == Seat.Kind.NPC:
        return viewer.sight(seat) != Sight.OWN
    return seat.claimable and viewer.sight(seat) < Sight.SHEET


def introduction(viewer: Viewer, seat: Seat) -> Context:
    c = viewer.character(seat, brief=not viewer.is_keeper)
    return {
        "c": c,
        "about": dotted(c.get("occupation"), c.get("age"), c.get("pronouns"), c.get("home")),
        "texts": character_texts.drawn(viewer, seat),
    }


def profile(viewer: Viewer, subject: int) -> Context:
    seat, ruleset = viewer.seat(subject), pages_of(viewer.campaign)
    context = introduction(viewer, seat)
    c = context["c"]
    context |= {
        "regions": ["who"],
        "frame": [f"profiled-{is_profiled(viewer, seat)}"],
        "tags": sheet_contexts.tags(c),
        "claimable": seat.claimable and not viewer.is_keeper,
    }
    if not viewer.is_keeper:
        return context
    return context | {
        "regions": REGIONS,
        "block": ruleset.stat_block(seat.sheet, c, viewer.campaign.world),
        "troubles": [each for each in ruleset.troubles(c, viewer.campaign.clock) if each.text],
        "acts": seat.status != Seat.Status.DEAD,
        "leading_here": clues.leading_to(viewer, seat),
    }


@require_safe
def beside(request: HttpRequest, id: int) -> HttpResponse:
    """For static/js/beside.js, which follows the link after all if it does not lead to an NPC."""
    viewer = Viewer.of(request.user, seats=id)
    seat = viewer.seat(id)
    viewer.require_keeper("open a character beside the scene")
    if not is_profiled(viewer, seat):
        return HttpResponse(status=204)
    context = profile(viewer, id) | {"viewer": viewer, "campaign": viewer.campaign, "beside": True}
    return render(request, "profile/beside.html", context)
