"""The keeper's forecast: who would break if the party saw a horror."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from campaigns.actions.dot_sanity.dots import SANITY_LOSS
from campaigns.actions.percentile.sanity import SAN_CHECK
from campaigns.engine.odds import odds_of
from campaigns.engine.previews import foresee
from campaigns.visibility.viewer import Viewer
from endtimes.web.errors import sentences


@require_safe
def forecast(request: HttpRequest, id: int) -> HttpResponse:
    viewer, sent = Viewer.of(request.user, pk=id), request.GET
    viewer.require_keeper("see the forecast")
    dots = sent.get("track") == "dots"
    action = SANITY_LOSS if dots else SAN_CHECK
    data = {key: sent[key] for key in (["loss"] if dots else ["loss", "horror"]) if sent.get(key, "").strip()}
    # Start from who is present now, and keep each box that the keeper has changed since the form was drawn.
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
