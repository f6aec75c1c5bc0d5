"""Pages made for paper. The browser prints them, or saves them as PDF."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Seat
from campaigns.visibility.viewer import Sight, Viewer
from endtimes.common.queries import requested_viewer
from endtimes.web.character import character_texts
from endtimes.web.character.sheet_contexts import personal_facts
from endtimes.web.display import Context, dotted, filled
from endtimes.web.rulesets import pages_of
from sheets.models import Character


def _paper(request: HttpRequest, viewer: Viewer, template: str, context: Context) -> HttpResponse:
    ruleset = pages_of(viewer.campaign)
    return render(request, ruleset.template(template), {"campaign": viewer.campaign, "ruleset": ruleset} | context)


def _sheet(request: HttpRequest, viewer: Viewer, seat: Seat, *, blank: bool = False) -> HttpResponse:
    c, campaign = viewer.character(seat), viewer.campaign
    texts = [
        ("Description", c["description"]),
        ("Notes", c.get("private_notes")),
        # A player's sheet may be handed to them, so only an NPC's has the keeper's notes.
        (campaign.worded("Keeper's notes"), c["kind"] == "npc" and c.get("keeper_notes")),
    ]
    written = [(label, character_texts.printed(text)) for label, text in filled(texts)]
    context = {"c": c, "blank": blank, "facts": personal_facts(viewer, c), "texts": written}
    return _paper(
        request, viewer, "print/sheet.html", context | pages_of(campaign).printed(seat.sheet, c, campaign.world)
    )


@require_safe
def sheet(request: HttpRequest, id: int) -> HttpResponse:
    viewer = requested_viewer(request, seats=id)
    return _sheet(request, viewer, viewer.readable_seat(id))


@require_safe
def blank(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    world = viewer.campaign.world
    unwritten = world.ruleset.new_sheet("", world, draft=True)
    seat = Seat(campaign=viewer.campaign, player=viewer.member, character=Character(sheet=unwritten))
    return _sheet(request, viewer, seat, blank=True)


@require_safe
def party(request: HttpRequest, id: int) -> HttpResponse:
    viewer = requested_viewer(request, pk=id)
    readable = [seat for seat in viewer.roster.party if viewer.sight(seat) >= Sight.SHEET]
    ruleset, lines = pages_of(viewer.campaign), []
    for c in map(viewer.character, readable):
        summary = ruleset.summary(c, viewer.campaign.world)
        lines.append((c["name"], dotted(c["player"], c["occupation"], *summary.about), summary))
    return _paper(request, viewer, "print/party.html", {"party": lines})
