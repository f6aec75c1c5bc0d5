"""The keyboard palette: `mich spot` finds Father Michael's Spot Hidden."""

from collections.abc import Iterator
from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.actions import ACTIONS
from campaigns.models import Seat
from campaigns.visibility.search import unmatched, words_of
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Choice
from endtimes.web.reversing import url
from endtimes.web.rulesets import pages_of

SHOWN = 8
SHEETS_SEARCHED = 12
PAGES = {
    "table": "The table",
    "cast": "NPCs",
    "journal": "Journal",
    "log": "Log",
    "people": "People",
    "import": "Import, export and print",
}


def _of_character(viewer: Viewer, seat: Seat) -> Iterator[Choice]:
    yield Choice(str(seat), "link", url("sheet", seat.pk))
    if not viewer.controls(seat):
        return
    yield from pages_of(viewer.campaign).rolls(seat, viewer.campaign.world)
    for action in ACTIONS:
        wanted = action.on_character and (action.page.menu or action.page.in_palette)
        if wanted and action.offered(viewer, seat):
            yield Choice(f"{seat} · {action.title}", "get", url("act", seat.pk, action.slug))
    yield Choice(f"{seat} · Edit", "link", url("edit", seat.pk))


def _of_table(viewer: Viewer) -> Iterator[Choice]:
    for name, title in PAGES.items():
        yield Choice(title, "link", url(name, viewer.campaign.pk))
    for action in ACTIONS:
        wanted = not action.on_character and action.page.in_palette
        if wanted and action.allows(viewer, None) and action.applies(viewer, None):
            yield Choice(action.title, "get", url("table-act", viewer.campaign.pk, action.slug))


def choices(viewer: Viewer, query: str) -> Iterator[Choice]:
    """Characters that the query names come first. The party follows, since a player need not name their own."""
    words = words_of(query)
    names = Seat.objects.filter(viewer.seen).order_by("-kind", "pk").values_list("pk", "character__name")
    named = [pk for pk, name in names if len(unmatched(words, str(name))) < len(words)][:SHEETS_SEARCHED]
    viewer.roster.fetch(named)
    for seat_id in named:
        found = _of_character(viewer, viewer.roster.seats[seat_id])
        yield from (choice for choice in found if not unmatched(words, choice.label))
    yield from (choice for choice in _of_table(viewer) if not unmatched(words, choice.label))
    for seat in viewer.roster.party if words else []:
        if seat.pk not in named:
            yield from (choice for choice in _of_character(viewer, seat) if not unmatched(words, choice.label))


@require_safe
def palette(request: HttpRequest, id: int) -> HttpResponse:
    found = list(islice(choices(Viewer.of(request.user, pk=id), request.GET.get("q", "")), SHOWN))
    return render(
        request, "dialogs/palette-list.html" if "q" in request.GET else "dialogs/palette.html", {"choices": found}
    )
