"""Settling a roll again with the same dice. It is an undo and the same action anew, so the log keeps both."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.db import transaction
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns import actions
from campaigns.models import Event
from campaigns.perform import CHANCE, Done, perform_locked
from campaigns.turn import Turn
from campaigns.undo import locked, undo_locked
from campaigns.viewer import Viewer
from rules.dice import Roll, SameDice
from rules.play import RULINGS


def _again(
    viewer: Viewer, event: Event, rolls: list[Roll], amend: Callable[[Turn], None], with_later: bool, **inputs: Any
) -> Done:
    def prepare(turn: Turn) -> None:
        turn.audience, turn.cites = event.audience, None
        turn.play.dice = SameDice(CHANCE, rolls)
        turn.play.world = replace(turn.play.world, now=event.clock, scene=event.scene)
        turn.play.by_keeper = event.member.is_keeper or bool(event.answers_id)
        amend(turn)

    undo_locked(viewer, event, with_later=with_later)
    seat = viewer.seat(event.character_id) if event.character_id else None
    action = actions.find(event.action, on_character=seat is not None)
    # The undo opened any request that this had answered, and the new result answers it again.
    request = event.answers and viewer.campaign.requests.get(pk=event.answers.pk)
    answering = request if request and not request.for_keeper else None
    return perform_locked(viewer, action, seat, event.story.inputs | inputs, answering=answering, prepare=prepare)


def over_an_hour_ago(user: Any, event_id: int, *, with_later: bool = False) -> Done:
    """The keeper forgot the clock: the losses before this one do not belong to its hour (T8)."""

    def forget(turn: Turn) -> None:
        for seat_id in tipped:
            actor = turn.actor(viewer.seat(seat_id))
            actor.change_mind(losses=())
            actor.say("san.longer_ago")

    with transaction.atomic():
        viewer, event = locked(user, event_id)
        viewer.require_keeper("correct a roll")
        if not (tipped := event.story.tipped):
            raise ValidationError({"detail": ["Earlier losses did not decide this result."]})
        counts, rolls = Counter[int | None](), []
        for roll in event.story.rolls:
            counts[roll.whose] += 1
            if roll.whose not in tipped or counts[roll.whose] <= tipped[roll.whose]:
                rolls.append(roll)
        return _again(viewer, event, rolls, forget, with_later)


def overrulable(event: Event) -> dict[int, list[str]]:
    """By character: the parts of its result that the keeper can rule on."""
    if event.undone or event.action in ("downtime", "end-session"):
        return {}
    found = {part.id: [key for key in RULINGS if key in part.result] for part in event.story.parts}
    found = {
        key: [each for each in keys if each != "outcome" or "successes" not in keys] for key, keys in found.items()
    }
    return {key: keys for key, keys in found.items() if keys}


def overrule(
    user: Any,
    event_id: int,
    *,
    character: int | None = None,
    leave_out: bool = False,
    with_later: bool = False,
    **ruling: Any,
) -> Done:
    """The keeper's word in place of one character's result. All that follows from it is worked out afresh."""

    def rule(turn: Turn) -> None:
        for part in event.story.parts:
            rulings = part.result.get("overruled", {}) | (ruling if part.id == character else {})
            if rulings and not (leave_out and part.id == character):
                turn.actor(viewer.seat(part.id)).rulings = rulings

    with transaction.atomic():
        viewer, event = locked(user, event_id)
        viewer.require_keeper("overrule a result")
        open_to = overrulable(event)
        character = character or next(iter(open_to), None)
        if character not in open_to:
            raise ValidationError({"character": ["This event has no result of theirs to overrule."]})
        if unfit := ruling.keys() - open_to[character]:
            raise ValidationError({key: ["This result has no such part."] for key in unfit})
        others = [each for each in event.story.inputs.get("characters", []) if int(each) != character]
        if leave_out and not others:
            raise ValidationError({"leave_out": ["Nobody else is in this event: undo it."]})
        if not (ruling or leave_out):
            raise ValidationError({"detail": ["Say what the result should be."]})
        return _again(
            viewer, event, event.story.rolls, rule, with_later, **({"characters": others} if leave_out else {})
        )
