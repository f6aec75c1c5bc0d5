"""The keeper's tools: the forecast, the cast of NPCs, and overruling."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from rest_framework.exceptions import NotFound, ValidationError

from campaigns.actions.dot_sanity.dots import SANITY_LOSS
from campaigns.actions.percentile.sanity import SAN_CHECK
from campaigns.engine.odds import odds_of
from campaigns.engine.previews import foresee
from campaigns.engine.revisions import corrections
from campaigns.log import log_entries
from campaigns.members import private_notes
from campaigns.models import Event
from campaigns.visibility import search
from campaigns.visibility.viewer import Viewer
from endtimes.api.events import OverruleInputs
from endtimes.common.queries import whole_number
from endtimes.web import pages, roster
from endtimes.web.actions import revise
from endtimes.web.errors import sentences
from endtimes.web.htmx import from_htmx

CAST_PAGE = 40
OUTCOMES = {"": "As rolled", "critical": "Critical", "success": "Success", "failure": "Failure", "fumble": "Fumble"}
CHECKS = {"": "As rolled", "true": "Passed", "false": "Failed"}


@require_safe
def forecast(request: HttpRequest, id: int) -> HttpResponse:
    viewer, sent = Viewer.of(request.user, pk=id), request.GET
    viewer.require_keeper("see the forecast")
    dots = sent.get("track") == "dots"
    action = SANITY_LOSS if dots else SAN_CHECK
    data = {key: sent[key] for key in (["loss"] if dots else ["loss", "horror"]) if sent.get(key, "").strip()}
    # The keeper's own ticks stand, where they differ from what the form was drawn with.
    ticked, drawn = set(sent.getlist("characters")), set(sent.getlist("present"))
    usual = {str(seat.pk) for seat in viewer.roster.present}
    chosen = (usual | (ticked - drawn)) - (drawn - ticked)
    rows, error = [], ""
    for seat in (seat for seat in viewer.roster.in_play if action.applies(viewer, seat)):
        row: dict[str, object] = {"id": seat.pk, "name": str(seat), "chosen": str(seat.pk) in chosen}
        try:
            if "loss" in data and dots:
                context = foresee(viewer, action, seat, data)
                row["result"] = context and context.actors[seat.pk].result
            elif "loss" in data:
                row["odds"] = odds_of(viewer, action, seat, data)
        except ValidationError as refusal:
            error = " ".join(sentences(refusal.detail))
        rows.append(row)
    return render(request, "table/forecast.html", {"rows": rows, "error": error, "dots": dots, "usual": usual})


@require_safe
def cast(request: HttpRequest, id: int) -> HttpResponse:
    """Its list depends on what is typed, so it is not a region: it fetches itself again after each live update."""
    viewer, sent = Viewer.of(request.user, pk=id), request.GET
    if not from_htmx(request):
        return pages.show(request, "cast", viewer)
    viewer = viewer.through(sent.get("as"))
    found, start = search.cast(viewer, sent.get("q", ""), sent.get("shelf", "")), whole_number(sent, "start", 0)
    viewer.roster.fetch(shown := found[start : start + CAST_PAGE])
    context = {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "rows": roster.rows(viewer, [viewer.roster.seats[pk] for pk in shown]),
        "deleted": viewer.is_keeper and sent.get("shelf") == "deleted",
        "found": len(found),
        "next": start + CAST_PAGE if start + CAST_PAGE < len(found) else None,
    }
    return render(request, "npcs/list.html", context)


@require_http_methods(["GET", "POST"])
def overrule(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "POST":
        form = OverruleInputs(
            data={key: value for key, value in request.POST.dict().items() if value and key != "real_dice"}
        )
        form.is_valid(raise_exception=True)
        return revise(request, id, corrections.overrule, **form.validated_data)
    viewer = Viewer.of(request.user, events=id)
    viewer.require_keeper("overrule a result")
    event = Event.objects.get(pk=id)
    if not (open_to := corrections.overrulable(event)):
        raise NotFound("This event has no result to overrule.")
    lines = [line for line in log_entries.Entry(viewer, event).lines if line.id in open_to]
    group = corrections.of_a_group(event)
    context = {"lines": lines, "open_to": open_to, "group": group, "outcomes": OUTCOMES, "checks": CHECKS}
    return render(request, "dialogs/overrule.html", context)


@require_safe
def hand_over(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, seats=id)
    seat = viewer.seat(id)
    viewer.require_keeper("hand a character to a player")
    names = [member.name for member in viewer.roster.members.values() if member.seated and member.pk != seat.player_id]
    writer = private_notes.owner(seat, stays_played=True)
    context = {"c": viewer.character(seat, brief=True), "names": names, "writer": writer}
    return render(request, "dialogs/hand-over.html", context)
