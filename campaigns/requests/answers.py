"""Answering a request, or turning it down. `perform` files them."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from rest_framework.exceptions import APIException, NotFound, PermissionDenied, ValidationError

from campaigns import actions
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import NO_ROLL
from campaigns.engine.chance import CHANCE
from campaigns.engine.context import ActionContext
from campaigns.engine.perform import Done, perform_locked, play, record, validated
from campaigns.engine.previews import foresee
from campaigns.errors import Conflict, atomic, keep_writes
from campaigns.models import Event, Request, Seat
from campaigns.visibility.viewer import Viewer
from rules.core.dice import Dice, NeedsDie
from rules.core.results import as_json
from rules.core.sheet import plain
from sheets.fields import Json

DICE = frozenset({"dice", "rest"})


def action_of(request: Request) -> Action:
    return actions.find(request.action, on_character=True)


def waiting(viewer: Viewer) -> list[Request]:
    """The open requests that are this viewer's business."""
    return [each for each in viewer.roster.requests if viewer.controls(viewer.roster.seats[each.seat_id])]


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
        "roll": None if request.for_keeper or action.request.ways_to_answer else _roll(viewer, action, request),
        "choices": action.request.ways_to_answer(ActionContext(viewer, seat, Dice(CHANCE)).actor(seat), request.inputs)
        if action.request.ways_to_answer
        else [],
    }
    return seen | ({"inputs": request.inputs} if viewer.is_keeper or request.for_keeper else {})


def _roll(viewer: Viewer, action: Action, request: Request) -> Json | None:
    try:
        context = foresee(viewer, action, viewer.roster.seats[request.seat_id], request.inputs, answering=request)
    except APIException:
        return None  # the sheet has changed since the request; answering it will show the error
    return terms(request, context)


def terms(request: Request, foreseen: ActionContext | None) -> Json:
    """All that a player is told of a roll that was asked for."""
    result = as_json(foreseen.actors[request.seat_id].results) if foreseen else {}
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
    with atomic():
        viewer, request = _locked(user, request_id)
        if request.for_keeper:
            raise PermissionDenied(
                viewer.campaign.worded(f"A keeper answers this with {request.action}, or declines it.")
            )
        if viewer.seat(request.seat_id).status == Seat.Status.DEAD:
            raise Conflict("Nothing waits for the dead.")
        unasked = inputs.keys() - DICE - {*left_to_choose(request)}
        if unasked and not action_of(request).request.ways_to_answer:
            raise ValidationError({key: ["This request offers no such choice."] for key in unasked})
        return _answer(viewer, request, inputs)


def act(user: Any, action: Action, target: int, data: Any) -> Done:
    """Take an action. If it is a roll that the keeper is waiting for, it is the answer, and her terms apply."""
    with atomic():
        viewer, seat = action.viewer_and_seat(user, target, lock=True)
        if request := answered_by(viewer, action, seat, data):
            _, manner = validated(ActionContext(viewer, seat, Dice(CHANCE)), action, data)
            return _answer(viewer, request, chosen(request, data) | {key: manner[key] for key in DICE if key in manner})
        return perform_locked(viewer, action, seat, data)


def answered_by(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Request | None:
    """The request that taking this action would answer."""
    if not (seat and action.rolls and not action.request.ways_to_answer and viewer.controls(seat)):
        return None
    alike = (each for each in viewer.roster.requests if (each.seat_id, each.action) == (seat.pk, action.slug))
    return next((each for each in alike if _is_answer(viewer, each, data)), None)


def left_to_choose(request: Request) -> list[str]:
    """The inputs that the keeper has left to the player, such as whether to spend Willpower."""
    return [key for key in action_of(request).request.players_choices if key not in request.inputs]


def chosen(request: Request, data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: data[key] for key in left_to_choose(request) if key in data}


def _is_answer(viewer: Viewer, request: Request, sent: Any) -> bool:
    """Whether `sent` answers the request. A player cannot see its inputs, so need match only the `must_match` ones."""
    if request.for_keeper or not isinstance(sent, Mapping) or sent.get("ask"):
        return False
    action = action_of(request)
    keys = {key for key, value in sent.items() if value} - DICE - {"label", *action.request.players_choices}
    if action.request.must_match is not None:
        keys = {*action.request.must_match, *(keys if viewer.is_keeper else ())}
    return all(plain(str(sent.get(key, ""))) == plain(str(request.inputs.get(key, ""))) for key in keys)


def _answer(viewer: Viewer, request: Request, inputs: dict[str, Any]) -> Done:
    """A prompt for another die reveals the last one's outcome, so a player's typed dice are saved and cannot change."""
    inputs, action = _going_on(viewer, request.begun, inputs), action_of(request)
    tried: list[ActionContext] = []
    try:
        with transaction.atomic():
            seat = viewer.seat(request.seat_id)
            context, sent = play(viewer, action, seat, request.inputs | inputs, answering=request, prepare=tried.append)
            if request.begun:
                Request.objects.filter(pk=request.pk).update(begun={})
            return record(context, action, sent)
    except (NeedsDie, ValidationError) as error:
        faces = [roll.value for context in tried for roll in context.play.rolls if roll.typed]
        if faces and not viewer.is_keeper:
            Request.objects.filter(pk=request.pk).update(begun=_choices(inputs) | {"dice": faces})
            keep_writes(error)
        raise


def _choices(inputs: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in inputs.items() if key not in DICE}


def _going_on(viewer: Viewer, begun: dict[str, Any], inputs: dict[str, Any]) -> dict[str, Any]:
    """An answer that has begun goes on from where it was. A keeper can start it again, as after a slip in typing."""
    if not begun or (viewer.is_keeper and inputs.get("dice")):
        return inputs
    faces, bound = inputs.get("dice", []), begun["dice"]
    choices = _choices(inputs)
    if faces[: len(bound)] != bound[: len(faces)] or any(begun.get(key) != value for key, value in choices.items()):
        if viewer.is_keeper:
            return inputs
        shown = ", ".join(map(str, bound))
        raise Conflict(viewer.campaign.worded(f"This roll has begun, with {shown}. Go on with it, or ask the keeper."))
    return begun | inputs | {"dice": max(faces, bound, key=len)} | ({} if "dice" in inputs else {"rest": "roll"})


def decline(user: Any, request_id: int) -> Done:
    def run(context: ActionContext) -> None:
        context.close(request)
        key = "request.refused" if request.for_keeper and viewer.is_keeper else "request.withdrawn"
        context.actor(context.subject).say(key, title=action_of(request).title)

    with transaction.atomic():
        viewer, request = _locked(user, request_id)
        if not request.for_keeper:
            viewer.require_keeper("withdraw a roll that was asked for")
        action = Action("decline", "Request", run, who=Who.PLAYER, audience=Event.Audience.PRIVATE, roll=NO_ROLL)
        return perform_locked(viewer, action, viewer.seat(request.seat_id), {})
