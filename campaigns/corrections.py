"""Settling a roll again with the same dice. It is an undo and the same action anew, so the log keeps both."""

from collections import Counter
from typing import Any

from django.db import transaction
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns import actions
from campaigns.models import Event
from campaigns.perform import CHANCE, Done, perform_locked
from campaigns.turn import Turn
from campaigns.undo import locked, undo_locked
from rules.dice import Roll, SameDice


def _rolled_before_tipping(event: Event) -> list[Roll]:
    tipped, counts, kept = event.story.tipped, Counter[int | None](), []
    for roll in event.story.rolls:
        counts[roll.whose] += 1
        if roll.whose not in tipped or counts[roll.whose] <= tipped[roll.whose]:
            kept.append(roll)
    return kept


def over_an_hour_ago(user: Any, event_id: int, *, with_later: bool = False) -> Done:
    """The keeper forgot the clock: the losses before this one do not belong to its hour (T8)."""

    def prepare(turn: Turn) -> None:
        turn.audience = event.audience
        turn.play.dice = SameDice(CHANCE, _rolled_before_tipping(event))
        turn.play.world = replace(turn.play.world, now=event.clock, scene=event.scene)
        turn.play.by_keeper = event.member.is_keeper or bool(event.answers_id)
        for seat_id in event.story.tipped:
            actor = turn.actor(viewer.seat(seat_id))
            actor.change_mind(losses=())
            actor.say("san.longer_ago")

    with transaction.atomic():
        viewer, event = locked(user, event_id)
        viewer.require_keeper("correct a roll")
        if not event.story.tipped:
            raise ValidationError({"detail": ["Earlier losses did not decide this result."]})
        undo_locked(viewer, event, with_later=with_later)
        seat = viewer.seat(event.character_id) if event.character_id else None
        action = actions.find(event.action, on_character=seat is not None)
        return perform_locked(viewer, action, seat, event.story.inputs, prepare=prepare)
