"""Find: `mich spot` offers Father Michael's Spot Hidden. What a search finds comes below such choices."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from campaigns.actions import ACTIONS
from campaigns.models import Seat
from campaigns.search.hits import Hit
from campaigns.search.results import Place, search
from campaigns.search.words import Term, matched, terms_of
from campaigns.visibility.viewer import Viewer
from endtimes.common.searching import address_of, start_of
from endtimes.web.display import Choice
from endtimes.web.reversing import url
from endtimes.web.rulebook import contexts as rulebook_contexts
from endtimes.web.rulesets import pages_of

SHOWN = 8
SHOWN_ABOVE_A_TITLE = 4  # so that a phone's keyboard does not cover an entry of that very name
HITS = 10
KINDS = {"entry": "Journal", "character": "Character", "session": "Session", "event": "Log"}
SHEETS_SEARCHED = 12
ON_A_CHARACTER = [each for each in ACTIONS if each.on_character and (each.page.menu or each.page.in_palette)]
PAGES = {
    "table": "The table",
    "cast": "NPCs",
    "journal": "Journal",
    "log": "Log",
    "people": "People",
    "rulebook": "Rulebook",
    "import": "Import, export and print",
}


def _of_character(viewer: Viewer, seat: Seat, fits: Callable[[str], bool]) -> Iterator[Choice]:
    """An action's title is tried first, since it takes longer to ask whether the character can do it."""
    yield Choice(str(seat), "link", url("sheet", seat.pk))
    if not viewer.controls(seat):
        return
    yield from pages_of(viewer.campaign).rolls(seat, viewer.campaign.world)
    yield from rulebook_contexts.own_rolls(viewer, seat)
    for action in ON_A_CHARACTER:
        if fits(label := f"{seat} · {action.title}") and action.offered(viewer, seat):
            yield Choice(label, "get", url("act", seat.pk, action.slug))
    yield Choice(f"{seat} · Edit", "link", url("edit", seat.pk))


def _of_table(viewer: Viewer) -> Iterator[Choice]:
    for name, title in PAGES.items():
        yield Choice(title, "link", url(name, viewer.campaign.pk))
    yield Choice("The party's stash", "get", url("stash", viewer.campaign.pk))
    yield from rulebook_contexts.table_rolls(viewer)
    for action in ACTIONS:
        wanted = not action.on_character and action.page.in_palette
        if wanted and action.allows(viewer, None) and action.applies(viewer, None):
            yield Choice(action.title, "get", url("table-act", viewer.campaign.pk, action.slug))


def choices(viewer: Viewer, terms: list[Term]) -> Iterator[Choice]:
    """Characters that the query names come first. The party follows, since a player need not name their own."""
    names = Seat.objects.filter(viewer.seen).order_by("-kind", "pk").values_list("pk", "character__name")
    named = list(islice((pk for pk, name in names if any(matched(terms, name))), SHEETS_SEARCHED))

    def fits(label: str) -> bool:
        return all(matched(terms, label))

    def offered() -> Iterator[Choice]:
        for seat_id in named:
            yield from _of_character(viewer, viewer.seat(seat_id), fits)
        yield from _of_table(viewer)
        for seat in viewer.roster.party if terms else []:
            if seat.pk not in named:
                yield from _of_character(viewer, seat, fits)

    viewer.roster.fetch(named)
    return (choice for choice in offered() if fits(choice.label))


def _address(viewer: Viewer, hit: Hit) -> str:
    if hit.type == "event":
        return f"{url('log', viewer.campaign.pk)}?before={hit.seq + 1}"
    if hit.type == "session":
        return url("recap", viewer.campaign.pk, hit.id)
    return url("entry" if hit.type == "entry" else "sheet", hit.id)


def _found(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    terms, start = terms_of(request.GET.get("q", "")), start_of(request.GET)
    hits, following = search(viewer, terms, start, HITS)
    titled = any(hit.type in ("entry", "session") and hit.title.marks for hit in hits)
    offered = list(islice(choices(viewer, terms), SHOWN_ABOVE_A_TITLE if titled else SHOWN)) if start == Place() else []
    taken = {choice.url for choice in offered}
    return {
        "choices": offered,
        "hits": [(hit, KINDS[hit.type], address) for hit in hits if (address := _address(viewer, hit)) not in taken],
        "continued": start != Place(),
        "more": following and address_of(request, following),
    }


@require_safe
def palette(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    try:
        found = _found(request, viewer)
    except ValidationError as refusal:  # said in the list, since the next keystroke may mend it
        [[message]] = cast(dict[str, list[str]], refusal.detail).values()
        found = {"refusal": message}
    return render(request, "dialogs/palette-list.html" if "q" in request.GET else "dialogs/palette.html", found)
