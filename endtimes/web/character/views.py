"""A character's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.exceptions import NotFound, ValidationError

from campaigns.actions.common import characters, creation
from campaigns.engine.perform import Done, perform
from campaigns.errors import Unchanged
from campaigns.log import sanity_history
from campaigns.members import private_notes
from campaigns.visibility.viewer import Viewer, memberships
from endtimes.common import pictures
from endtimes.common.queries import requested_viewer
from endtimes.common.retries import performed_once
from endtimes.web.character import charts
from endtimes.web.character.fields import save_field
from endtimes.web.character.profiles import is_profiled
from endtimes.web.dialogs.actions import perform_and_show
from endtimes.web.live_pages import render_page
from endtimes.web.rulesets import pages_of
from sheets.rows import nested

KINDS: dict[str, dict[str, Any]] = {
    "pc": {"in_play": False},
    "open": {"in_play": False, "player": None},
    "npc": {"kind": "npc"},
    "creature": {"creature": True},
}


@require_safe
def sheet(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, seats=id)
    reader = viewer.through(request.GET.get("as"))
    whole = reader.is_keeper and "whole" in request.GET
    return render_page(
        request, "profile" if is_profiled(reader, reader.seat(id)) and not whole else "sheet", viewer, id
    )


@require_safe
def my_sheet(request: HttpRequest, id: int) -> HttpResponse:
    """Go to a player's character. With none or several, go to the table, which lists them."""
    viewer = requested_viewer(request, pk=id)
    own = list(viewer.member.seats.filter(deleted=False, status="active")[:2])
    place = own[0] if len(own) == 1 else viewer.campaign
    return redirect(f"{place.get_absolute_url()}?{request.GET.urlencode()}".removesuffix("?"))


@require_safe
def editor(request: HttpRequest, id: int) -> HttpResponse:
    return render_page(request, "edit", Viewer.of(request.user, seats=id), id)


@require_http_methods(["GET", "POST"])
def create(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "GET":
        viewer = Viewer.of(request.user, pk=id)
        context = {
            "viewer": viewer,
            "kinds": pages_of(viewer.campaign).new_kinds,
            "kind": request.GET.get("kind", "pc"),
        }
        return render(request, "dialogs/new-character.html", context)
    kind, name = request.POST.get("kind", "pc"), request.POST.get("name", "").strip()
    if "random" in request.POST:
        action, page = creation.RANDOM_CHARACTER, "sheet"
        data: dict[str, Any] = ({"name": name} if name else {}) | (
            {"kind": "npc"} if kind in ("npc", "creature") else {}
        )
    else:
        action, page = characters.CREATE, "sheet" if kind == "npc" else "edit"
        data = {"campaign": id, "name": name, **KINDS.get(kind, {})}
    seat_id = performed_once(request, lambda: perform(request.user, action, id, data)).event.character_id
    drafted = data.get("in_play") is False
    return HttpResponseClientRedirect(
        reverse("make", args=[seat_id, "start"]) if drafted else reverse(page, args=[seat_id])
    )


@require_safe
def creation_step(request: HttpRequest, id: int, step: str) -> HttpResponse:
    viewer = Viewer.of(request.user, seats=id)
    if step not in pages_of(viewer.campaign).steps:
        raise NotFound
    if (seat := viewer.seat(id)).in_play or not viewer.controls(seat):
        return redirect(seat)
    return render_page(request, f"make-{step}", viewer, id)


@require_POST
def edit_field(request: HttpRequest, id: int) -> HttpResponse:
    skills = request.POST.get("path", "").startswith(("skills.", "reputations."))
    return save_field(request, characters.EDIT, id, lambda viewer: viewer.character(viewer.seat(id), skills=skills))


@require_POST
def edit_rows(request: HttpRequest, id: int) -> HttpResponse:
    """Add a row by its name, or remove one by its id."""
    sent = request.POST
    keys = sent.get("rows", "").split(".")
    patch: Any = {key: sent[key] for key in ("name", "group", "dots") if key in sent}
    if keys == ["reputations"]:
        patch = {"group": sent.get("name", "")}
    patch = nested(keys[:2], [{"id": sent["remove"], "remove": True} if "remove" in sent else patch])

    def change() -> Done:
        try:
            return perform(request.user, characters.EDIT, id, patch)
        except Unchanged:
            raise ValidationError("That is on the sheet already.") from None

    return perform_and_show(request, change)


@require_http_methods(["GET", "POST"])
def portrait(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "GET":
        return pictures.portrait(request, id)
    if "remove" in request.POST:
        return perform_and_show(request, lambda: perform(request.user, characters.SET_PORTRAIT, id, {"file": None}))
    pictures.replace_portrait(request, id)
    return HttpResponse(status=204)


@require_POST
def delete(request: HttpRequest, id: int) -> HttpResponse:
    done = performed_once(request, lambda: perform(request.user, characters.DELETE, id, {}))
    return HttpResponseClientRedirect(done.viewer.campaign.get_absolute_url())


@require_safe
def history(request: HttpRequest, id: int) -> HttpResponse:
    return render_page(request, "history", Viewer.of(request.user, seats=id), id)


@require_safe
def trend(request: HttpRequest, id: int) -> HttpResponse:
    """The roster loads this as an image, so that drawing the table does not have to read the log."""
    viewer = Viewer.of(request.user, seats=id)
    points = charts.sparkline(sanity_history.trend(viewer, viewer.own_seat(id)))
    return render(request, "history/trend.svg", {"points": points}, "image/svg+xml")


@require_safe
def copy(request: HttpRequest, id: int) -> HttpResponse:
    here = Viewer.of(request.user, seats=id)
    here.own_seat(id)
    others = memberships(request.user).filter(campaign__ruleset=here.campaign.ruleset, campaign__deleted=False)
    campaigns = [member.campaign for member in others.exclude(campaign=here.campaign)]
    return render(request, "dialogs/copy.html", {"campaigns": campaigns, "character": id})


@require_safe
def hand_over(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, seats=id)
    seat = viewer.seat(id)
    viewer.require_keeper("hand a character to a player")
    names = [member.name for member in viewer.roster.members.values() if member.seated and member.pk != seat.player_id]
    writer = private_notes.owner(seat, stays_played=True)
    context = {"c": viewer.character(seat, brief=True), "names": names, "writer": writer}
    return render(request, "dialogs/hand-over.html", context)
