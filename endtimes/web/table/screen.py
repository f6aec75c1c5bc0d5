"""The screen for a television. Whoever opens its link, signed in or not, gets only what the onlooker sees."""

from dataclasses import dataclass
from itertools import takewhile

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe
from markupsafe import Markup
from rest_framework.exceptions import NotFound

from campaigns.journal import showing
from campaigns.live.news import News
from campaigns.log import log_entries
from campaigns.log.log_entries import LogEntry
from campaigns.members import screens
from campaigns.models import Event
from campaigns.visibility import tracker
from campaigns.visibility.onlooker import onlooker
from campaigns.visibility.viewer import Viewer
from endtimes.common import pictures
from endtimes.common.queries import whole_number
from endtimes.web.display import Context
from endtimes.web.table import roster

REGIONS = ("heading", "stage", "order", "roll", "party")
LOOKS_BACK = 50  # events, for the latest roll
MOST_TURNS = 8
MOST_LINES = 6


def _latest_roll(viewer: Viewer) -> LogEntry | None:
    """Since a game session last began or ended."""
    events = viewer.campaign.events.filter(audience=Event.Audience.PUBLIC, undone=False)
    latest = events.exclude(kind__in=("edits", "journal")).order_by("-seq")[:LOOKS_BACK]
    recent = list(takewhile(lambda event: event.action not in ("start-session", "end-session"), latest))
    return next(filter(_is_a_roll, log_entries.entries(viewer, recent)), None)


def _is_a_roll(entry: LogEntry) -> bool:
    return entry.is_free_roll or any(line.results and not line.replaced for line in entry.lines)


def _roll(viewer: Viewer) -> Context:
    entry = _latest_roll(viewer)
    lines = [line for line in entry.lines if line.results and not line.replaced] if entry else []
    return {"entry": entry, "lines": lines[:MOST_LINES], "more_lines": len(lines[MOST_LINES:])}


def _order(viewer: Viewer, most: int) -> Context:
    turns = [turn for turn in tracker.fight_json(viewer)["turns"] if not turn["done"]]
    return {"turns": turns[:most], "more_turns": len(turns[most:])}


def _regions(viewer: Viewer) -> dict[str, str]:
    """Their addresses are relative, so that the link is nowhere in the page."""
    shown, roll = next(iter(showing.now(viewer)), None), _roll(viewer)
    beneath = roll["lines"][1:] if shown else []  # beside a picture, the order and the roll share one column
    context = {
        "campaign": viewer.campaign,
        "party": list(zip(seats := viewer.roster.party, roster.rows(viewer, seats), strict=True)),
        "shown": shown,
        **_order(viewer, max(2, MOST_TURNS - 2 * len(beneath))),
        **roll,
    }
    return {name: render_to_string(f"screen/{name}.html", context) for name in REGIONS}


@dataclass(frozen=True)
class ScreenUpdater:
    """The feed's encoding for a screen."""

    def __call__(self, viewer: Viewer, news: News) -> dict[str, str]:
        return _regions(viewer)

    def is_heavy(self, news: News) -> bool:
        return True


@login_not_required
@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    regions = _regions(onlooker(screens.find(code).campaign))
    response = render(request, "screen/page.html", {"regions": {name: Markup(html) for name, html in regions.items()}})
    response["Referrer-Policy"] = "no-referrer"
    return response


@login_not_required
@require_safe
def picture(request: HttpRequest, code: str, picture: int) -> HttpResponse:
    """Only one that is on the screen now."""
    viewer = onlooker(screens.find(code).campaign)
    portraits = (seat.sheet.portrait for seat in viewer.roster.party)
    if picture not in {*portraits, *(shown.picture for shown in showing.now(viewer))}:
        raise NotFound
    return pictures.served(picture)


@require_POST
def manage(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    if "revoke" in request.POST:
        screens.revoke(viewer, whole_number(request.POST, "revoke", 0))
    else:
        screens.create(viewer)
    return redirect("people", id)
