"""Pages made for paper. The browser prints them, or saves them as PDF."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.exceptions import PermissionDenied

from campaigns.models import Seat
from campaigns.viewer import Sight, Viewer
from endtimes.web.sheet_contexts import Context
from rules.creation import mortal
from rules.creation.newcomer import newcomer
from rules.sanity import traits
from rules.storyteller import health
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
    viewer = Viewer.of(request.user, seats=id).through(request.GET.get("as"))
    if viewer.sight(seat := viewer.seat(id)) < Sight.SHEET:
        raise PermissionDenied("This character's figures are not for you to read.")
    return _sheet(request, viewer, seat)


@require_safe
def blank(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    world = viewer.campaign.world
    unwritten = mortal.blank("", draft=True) if world.storyteller else newcomer("", world.options)
    seat = Seat(campaign=viewer.campaign, player=viewer.member, character=Character(sheet=unwritten))
    return _sheet(request, viewer, seat, blank=True)


@require_safe
def party(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id).through(request.GET.get("as"))
    readable = [seat for seat in viewer.roster.party if viewer.sight(seat) >= Sight.SHEET]
    return _paper(request, viewer, "party", {"party": [viewer.character(seat) for seat in readable]})
