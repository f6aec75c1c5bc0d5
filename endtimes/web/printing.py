"""Pages made for paper. The browser prints them, or saves them as PDF."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from endtimes.common.queries import looking
from endtimes.web.sheet_contexts import Context
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.sanity import traits
from rules.storyteller import health, mortal
from sheets.models import Character


def _paper(request: HttpRequest, viewer: Viewer, template: str, context: Context) -> HttpResponse:
    return render(request, f"print/{template}.html", {"campaign": viewer.campaign, "levels": health.LEVELS} | context)


def _sheet(request: HttpRequest, viewer: Viewer, seat: Seat, *, blank: bool = False) -> HttpResponse:
    world = viewer.campaign.world
    context = {
        "c": viewer.character(seat),
        "blank": blank,
        "landings": traits.landings(seat.sheet.sanity, world),
        "boxes": health.boxes(seat.sheet.damage),
    }
    return _paper(request, viewer, "mortal" if world.storyteller else "percentile", context)


@require_safe
def sheet(request: HttpRequest, id: int) -> HttpResponse:
    viewer = looking(request, seats=id)
    return _sheet(request, viewer, viewer.readable_seat(id))


@require_safe
def blank(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    world = viewer.campaign.world
    unwritten = mortal.blank("", draft=True) if world.storyteller else newcomer("", world.options)
    seat = Seat(campaign=viewer.campaign, player=viewer.member, character=Character(sheet=unwritten))
    return _sheet(request, viewer, seat, blank=True)


@require_safe
def party(request: HttpRequest, id: int) -> HttpResponse:
    viewer = looking(request, pk=id)
    readable = [seat for seat in viewer.roster.party if viewer.sight(seat) >= Sight.SHEET]
    return _paper(request, viewer, "party", {"party": [viewer.character(seat) for seat in readable]})
