"""Answering a request, or turning it down. `perform` files them."""

from typing import Any

from django.db import transaction
from rest_framework.exceptions import APIException, NotFound, PermissionDenied, ValidationError

from campaigns import actions
from campaigns.action import Action, Who
from campaigns.errors import Conflict
from campaigns.models import Event, Request
from campaigns.perform import CHANCE, Done, perform_locked
from campaigns.preview import foresee
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.dice import Dice
from sheets.fields import Json


def action_of(request: Request) -> Action:
    return actions.find(request.action, on_character=True)


def waiting(viewer: Viewer) -> list[Request]:
    """The open requests that are this viewer's business."""
    requests = viewer.roster.requests
    seats = viewer.roster.seats
    return [each for each in requests if viewer.controls(seats[each.seat_id]) and not seats[each.seat_id].deleted]


def request_json(viewer: Viewer, request: Request) -> Json:
    """A player is told the public label and their chance. The inputs hold the cost and the keeper's own words."""
    action, seat = action_of(request), viewer.roster.seats[request.seat_id]
    seen = {
        "id": request.pk,
        "character": seat.pk,
        "name": str(seat),
        "action": action.slug,
        "title": action.title,
        "label": request.label,
        "waits_for": "keeper" if request.for_keeper else "player",
        "roll": None if request.for_keeper or action.choices else _roll(viewer, action, request),
        "choices": action.choices(Turn(viewer, seat, Dice(CHANCE)).actor(seat), request.inputs)
        if action.choices
        else [],
    }
    return seen | ({"inputs": request.inputs} if viewer.is_keeper or request.for_keeper else {})


def _roll(viewer: Viewer, action: Action, request: Request) -> Json | None:
    try:
        turn = foresee(viewer, action, viewer.roster.seats[request.seat_id], request.inputs, answering=request)
    except APIException:
        return None  # the sheet has changed since, and answering will say how
    result = turn.actors[request.seat_id].result if turn else {}
    return {key: result[key] for key in ("label", "chance", "pool", "difficulty") if key in result}


def _locked(user: Any, request_id: int) -> tuple[Viewer, Request]:
    viewer, request = Viewer.of(user, lock=True, requests=request_id), Request.objects.get(pk=request_id)
    if not viewer.controls(viewer.seat(request.seat_id)):
        raise NotFound
    if not request.open:
        raise Conflict("That has been answered or withdrawn already.")
    return viewer, request


def answer(user: Any, request_id: int, **inputs: Any) -> Done:
    """Roll what the keeper asked for. She can do it herself for someone who is absent."""
    with transaction.atomic():
        viewer, request = _locked(user, request_id)
        if request.for_keeper:
            raise PermissionDenied(f"A keeper answers this with the action {request.action}, or declines it.")
        seat, action = viewer.seat(request.seat_id), action_of(request)
        if not action.choices and (unasked := inputs.keys() - {"dice", "rest"}):
            raise ValidationError({key: ["This request offers no such choice."] for key in unasked})
        return perform_locked(viewer, action, seat, request.inputs | inputs, answering=request)


def decline(user: Any, request_id: int) -> Done:
    def run(turn: Turn) -> None:
        turn.close(request)
        key = "request.refused" if request.for_keeper and viewer.is_keeper else "request.withdrawn"
        turn.actor(turn.subject).say(key, title=action_of(request).title)

    with transaction.atomic():
        viewer, request = _locked(user, request_id)
        if not request.for_keeper:
            viewer.require_keeper("withdraw a roll that was asked for")
        action = Action("decline", "Request", run, who=Who.PLAYER, audience=Event.Audience.PRIVATE, rolls=False)
        return perform_locked(viewer, action, viewer.seat(request.seat_id), {})
