"""A campaign's pages, and the list of them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from rest_framework.exceptions import ValidationError

from campaigns.actions.common.settings import CONFIGURE, start_campaign
from campaigns.log import game_sessions, log_reading
from campaigns.members import invites, screens
from campaigns.models import Invite, Seat
from campaigns.sample import add_scenario, start_sample
from campaigns.visibility.viewer import Viewer, memberships
from endtimes.common import links
from endtimes.common.queries import whole_number
from endtimes.web.character.fields import save_field
from endtimes.web.errors import sentences
from endtimes.web.live_pages import render_page
from rules.core.eras import era_of
from rules.registry import RULESETS


def _games() -> dict[str, tuple[str, dict[str, str]]]:
    """What a keeper can start: each one's name, and the settings that choose it."""
    games = {}
    for key, ruleset in RULESETS.items():
        usual, *others = ruleset.presets or [key]
        games[key] = era_of(ruleset, usual).name, {"ruleset": key}
        games |= {it: (era_of(ruleset, it).name, {"ruleset": key, "rulebook": it}) for it in others}
    return games


@require_http_methods(["GET", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    sent, errors = request.POST, []
    games = _games()
    _, game = games.get(sent.get("game", ""), ("", {}))
    if "sample" in sent:
        keeper = start_sample(request.user, **game)
        add_scenario(keeper)
        return redirect(keeper.campaign)
    if request.method == "POST":
        try:
            return redirect(start_campaign(request.user, {"name": sent.get("name", ""), **game}).campaign)
        except ValidationError as refusal:
            errors = list(sentences(refusal.detail))
    context = {
        "memberships": memberships(request.user).order_by("campaign__deleted", "-pk"),
        "games": {key: name for key, (name, _) in games.items()},
        "errors": errors,
        "sent": sent,
    }
    return render(request, "home.html", context, status=400 if errors else 200)


@require_safe
def table(request: HttpRequest, id: int) -> HttpResponse:
    return render_page(request, "table", Viewer.of(request.user, pk=id))


@require_safe
def log(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    names = Seat.objects.filter(viewer.through(request.GET.get("as")).seen).order_by("-kind", "pk")
    filters = [
        (
            "character",
            "Character",
            {"": "Everyone"} | {str(pk): name for pk, name in names.values_list("pk", "character__name")},
        ),
        ("kind", "Kind", {"": "Every kind"} | {kind: kind.title() for kind in log_reading.KINDS}),
        (
            "session",
            "Game session",
            {"": "Every session"} | {str(n): name for n, name in game_sessions.names(viewer.campaign).items()},
        ),
    ]
    return render_page(request, "log", viewer, filters=filters)


@require_http_methods(["GET", "POST"])
def configure(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "POST":
        return save_field(request, CONFIGURE, id, Viewer.campaign_json)
    return render_page(request, "settings", Viewer.of(request.user, pk=id))


@require_safe
def people(request: HttpRequest, id: int) -> HttpResponse:
    def card(invite: Invite) -> dict[str, object]:
        import segno  # only when it is needed, to keep the server small

        link = links.invite_url(request, invite)
        return {
            "invite": invite,
            "link": link,
            "qr": segno.make(link, micro=False).svg_data_uri(light="#fff", border=3),
        }

    viewer = Viewer.of(request.user, pk=id)
    cards = [card(invite) for invite in invites.open_to(viewer).reverse()] if viewer.is_keeper else []
    unreachable = links.on_loopback(request) and not (settings.LAN_URL or settings.PUBLIC_URL)
    watching = {each: links.screen_url(request, each) for each in screens.open_to(viewer)} if viewer.is_keeper else {}
    return render_page(request, "people", viewer, invites=cards, screens=watching, unreachable=unreachable)


@require_POST
def invite(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    if "revoke" in request.POST:
        invites.revoke(viewer, whole_number(request.POST, "revoke", 0))
    else:
        invites.create(viewer)
    return redirect("people", id)
