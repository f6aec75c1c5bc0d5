"""The keeper's forecast: who would break if the party saw a horror."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from campaigns.actions.dot_sanity.dots import GROUP_SANITY_LOSS, SANITY_LOSS
from campaigns.actions.percentile.sanity import GROUP_SAN_CHECK, SAN_CHECK
from campaigns.engine.action import Action
from campaigns.engine.odds import odds_of
from campaigns.engine.previews import foresee
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.errors import sentences
from rules.core.results import find
from rules.dot_sanity.results import TemporaryLoss
from sheets.fields import Json


def _odds(viewer: Viewer, seat: Seat, data: Json) -> Any:
    return odds_of(viewer, SAN_CHECK, seat, data)


def _result(viewer: Viewer, seat: Seat, data: Json) -> Any:
    """A loss of dot sanity throws no dice, so its result is known."""
    context = foresee(viewer, SANITY_LOSS, seat, data)
    return context and find(context.actors[seat.pk].results, TemporaryLoss)


class Track(NamedTuple):
    action: Action
    group: Action
    word: str  # as in “SAN 1/1D6”
    inputs: list[str]
    predict: Callable[[Viewer, Seat, Json], Any]
    template: str


TRACKS = {
    "san": Track(SAN_CHECK, GROUP_SAN_CHECK, "SAN", ["loss", "horror"], _odds, "percentile/table/forecast.html"),
    "dots": Track(SANITY_LOSS, GROUP_SANITY_LOSS, "Loss", ["loss"], _result, "dot_sanity/table/forecast.html"),
}


@require_safe
def forecast(request: HttpRequest, id: int) -> HttpResponse:
    viewer, sent = Viewer.of(request.user, pk=id), request.GET
    viewer.require_keeper("see the forecast")
    track = TRACKS.get(sent.get("track", ""), TRACKS["san"])
    data = {key: sent[key] for key in track.inputs if sent.get(key, "").strip()}
    # Start from who is present now, and keep each box that the keeper has changed since the form was drawn.
    ticked, drawn = set(sent.getlist("characters")), set(sent.getlist("present"))
    usual = {str(seat.pk) for seat in viewer.roster.present}
    chosen = (usual | (ticked - drawn)) - (drawn - ticked)
    rows, error = [], ""
    for seat in (seat for seat in viewer.roster.in_play if track.action.applies(viewer, seat)):
        row: dict[str, object] = {"id": seat.pk, "name": str(seat), "chosen": str(seat.pk) in chosen}
        try:
            if "loss" in data:
                row["forecast"] = track.predict(viewer, seat, data)
        except ValidationError as refusal:
            error = " ".join(sentences(refusal.detail))
        rows.append(row)
    context: Json = {"rows": rows, "error": error, "usual": usual}
    if "in_place" not in sent:
        return render(request, track.template, context)
    loss = data.get("loss", "")
    context |= {"campaign": viewer.campaign, "table": track.template, "group": track.group, "loss": loss}
    context |= {"heading": f"{track.word} {loss}", "mythos": "mythos" in track.group.inputs.declared()}
    return render(request, "dialogs/forecast.html", context)
