"""The chance that a dialog shows, for its form as it stands."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict
from rest_framework.exceptions import APIException, ValidationError

from campaigns.engine.action import Action
from campaigns.engine.odds import odds_of
from campaigns.engine.previews import Preview, preview, rehearse
from campaigns.models import Request, Seat
from campaigns.requests import answers
from campaigns.visibility.viewer import Viewer
from endtimes.web.dialogs import forms
from endtimes.web.jinja import odds_in_words
from endtimes.web.table.waiting import chance_in_words
from rules.core.refusal import Refusal

MOST_LISTED = 8  # each takes a rehearsal, at every change of the form


def _as_asked(viewer: Viewer, action: Action, seat: Seat, request: Request, data: dict[str, Any]) -> Preview:
    """The keeper's terms will apply, whatever the form says. Of those it shows no more than the request does."""
    rehearsal = rehearse(viewer, action, seat, request.inputs | answers.chosen(request, data), answering=request)
    roll = answers.terms(request, rehearsal.context)
    said = viewer.campaign.worded("The keeper has asked for this roll, and has set its terms.")
    pool = [f"{chance_in_words(roll)}."] if "pool" in roll else []
    return Preview(roll.get("chance"), [said, *pool], real_dice=rehearsal.real_dice)


def _with_odds(viewer: Viewer, action: Action, seat: Seat | None, data: dict[str, Any]) -> Preview:
    if seat and not viewer.is_keeper and (request := answers.answered_by(viewer, action, seat, data)):
        return _as_asked(viewer, action, seat, request, data)
    found = preview(viewer, action, seat, data)
    if found.context and seat and action.roll.odds and action.roll.throws_dice:
        return replace(found, odds=odds_of(viewer, action, seat, data, found.context))
    return found


def _of_one(viewer: Viewer, action: Action, seat: Seat, data: dict[str, Any]) -> str:
    try:
        found = _with_odds(viewer, action, seat, data)
    except APIException:  # the group's roll leaves this one out, and says so
        return ""
    if found.chance is not None:
        return f"{seat}: {found.chance}%"
    return f"{seat}: {odds_in_words(found.odds)}" if found.odds else ""


def shown(viewer: Viewer, action: Action, seat: Seat | None, sent: QueryDict) -> Preview | None:
    try:
        found = _with_odds(viewer, action, seat, data := forms.inputs(action, sent))
    except ValidationError as refusal:
        # Show a rule's refusal, but do not complain of a field that is not filled in yet.
        cause = refusal.__context__
        worth_showing = isinstance(cause, Refusal) and (cause.field is None or sent.get(cause.field))
        return Preview(None, [str(cause)]) if worth_showing else None
    if not (action.for_one and action.roll.throws_dice):
        return found
    seats = [viewer.seat(int(key)) for key in data.pop("characters")[:MOST_LISTED]]
    each = (_of_one(viewer, action.for_one, seat, data) for seat in seats)
    return replace(found, steps=[*found.steps, *filter(None, each)])
