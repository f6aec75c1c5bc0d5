"""Settling a roll again with the same dice.

A correction is one event. It starts from the sheets as they were before the roll, plays the action again, and marks the
old result as replaced. In a group's event it touches one character alone, whatever the others have done since.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from msgspec.structs import replace
from rest_framework.exceptions import ValidationError

from campaigns import actions, undo
from campaigns.action import Action, Who
from campaigns.models import Change, Event, Request, Seat
from campaigns.perform import CHANCE, Done, perform_locked
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.dice import Dice, Roll, SameDice
from rules.play import RULINGS

LEAVE_OUT = Action(
    "leave-out",
    "Overrule",
    lambda turn: turn.actor(turn.subject).say("overruled.left_out"),
    who=Who.KEEPER,
    rolls=False,
)


@dataclass
class Correction:
    viewer: Viewer
    event: Event
    character: int
    ruling: dict[str, Any] = field(default_factory=dict)
    longer_ago: bool = False
    leave_out: bool = False

    def __post_init__(self) -> None:
        self.chain = [self.event]  # newest first, back to the roll itself
        while earlier := self.chain[-1].story.corrects:
            self.chain.append(Event.objects.get(pk=earlier))
        self.group = self.event.character_id is None
        self.parts = [part for part in self.event.story.parts if not self.group or part.id == self.character]

    def _is_ours(self, change: Change) -> bool:
        if change.kind == Event.KIND:  # such as that a loss was rationalized, but not that a roll was replaced
            return change.record not in [each.pk for each in self.chain]
        if change.kind == Request.KIND:  # a hit that waited for a defence, but not the request that a roll answered
            return bool(change.after)
        return change.kind == Seat.KIND and change.record in [part.id for part in self.parts]

    def _rolls(self) -> list[Roll]:
        """A disorder's own dice are dropped with the losses that caused it."""
        story, counts, kept = self.event.story, Counter[int | None](), []
        for roll in story.rolls:
            counts[roll.whose] += 1
            if not (self.longer_ago and roll.whose == self.character) or counts[roll.whose] <= story.tipped[roll.whose]:
                kept.append(roll)
        return kept

    def make(self, *, with_later: bool) -> Done:
        viewer, event, first = self.viewer, self.event, self.chain[-1]
        made = [change for each in self.chain for change in each.changes.all()]
        # While its round lasts, a roll's turn is given back and spent again.
        this_round = any(change.path.startswith(f"fight/tallies/{viewer.campaign.fight.key('')}") for change in made)
        changes = [
            change for change in made if self._is_ours(change) or (this_round and change.path.startswith("fight/"))
        ]
        later = undo.dependents(event, changes, character=self.character if self.group else None)
        undo.clear_the_way(viewer, event, later, with_later=with_later)
        event.refresh_from_db(fields=["marks"])

        # The sheets go back now, for the action to read. The event's changes still count from how they stood.
        rewind = Turn(viewer, None, Dice(CHANCE))
        undo.put_back(rewind, changes)
        marks = {str(part.id): event.marks.get(str(part.id), {}) | {"replaced": True} for part in self.parts}
        rewind.set(event, marks=event.marks | marks)
        for draft in rewind.drafts.values():
            draft.record.write(draft.after)

        def prepare(turn: Turn) -> None:
            turn.drafts, turn.audience, turn.corrects = rewind.drafts, event.audience, event
            turn.play.dice = SameDice(CHANCE, self._rolls())
            turn.play.world = replace(turn.play.world, now=first.clock, scene=first.scene)
            turn.play.belated = not this_round
            turn.play.by_keeper = first.story.by_keeper
            for part in self.parts:
                actor, chosen = turn.actor(viewer.roster.seats[part.id]), part.id == self.character
                actor.rulings = part.result.get("overruled", {}) | (self.ruling if chosen else {})
                if not self.leave_out and (part.result.get("longer_ago") or (chosen and self.longer_ago)):
                    actor.change_mind(losses=())
                    actor.say("san.longer_ago")
                    actor.report(longer_ago=True)

        action = actions.find(event.action, on_character=not self.group)
        inputs = {key: value for key, value in event.story.inputs.items() if key != "characters"}
        action, inputs = (LEAVE_OUT, {}) if self.leave_out else (action.each or action, inputs)
        done = perform_locked(
            viewer, action, viewer.seat(event.character_id or self.character), inputs, prepare=prepare
        )
        result = next(part.result for part in done.event.story.parts if part.id == self.character)
        if unused := self.ruling.keys() - result.get("overruled", {}).keys():
            raise ValidationError({key: ["That is not for the dice to decide here."] for key in unused})
        return done


def overrulable(event: Event) -> dict[int, list[str]]:
    """By character: the parts of its result that the keeper can rule on."""

    def parts_of(result: dict[str, Any]) -> list[str]:
        return [
            key
            for key in RULINGS
            if key in result and (key != "outcome" or "degrees" in result or "outcomes" in result)
        ]

    if event.undone or event.imported or event.action in ("downtime", "end-session"):
        return {}
    found = {part.id: parts_of(part.result) for part in event.story.parts if not event.replaced(part.id)}
    return {key: keys for key, keys in found.items() if keys}


def tipped(event: Event) -> list[int]:
    return (
        []
        if event.undone or event.imported
        else [seat_id for seat_id in event.story.tipped if not event.replaced(seat_id)]
    )


def over_an_hour_ago(user: Any, event_id: int, *, character: int | None = None, with_later: bool = False) -> Done:
    """The keeper forgot the clock: the losses before this one do not belong to its hour (T8)."""
    with transaction.atomic():
        viewer, event = undo.locked(user, event_id)
        viewer.require_keeper("correct a roll")
        if not (found := [each for each in tipped(event) if character in (None, each)]):
            raise ValidationError({"detail": ["Earlier losses did not decide this result."]})
        return [Correction(viewer, event, each, longer_ago=True).make(with_later=with_later) for each in found][-1]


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
    with transaction.atomic():
        viewer, event = undo.locked(user, event_id)
        viewer.require_keeper("overrule a result")
        open_to = overrulable(event)
        character = character or next(iter(open_to), 0)
        if character not in open_to:
            raise ValidationError({"character": ["This event has no result of theirs to overrule."]})
        if unfit := ruling.keys() - open_to[character]:
            raise ValidationError({key: ["This result has no such part."] for key in unfit})
        if leave_out and event.character_id:
            raise ValidationError({"leave_out": ["This is not a group's event: undo it."]})
        if not (ruling or leave_out):
            raise ValidationError({"detail": ["Say what the result should be."]})
        correction = Correction(viewer, event, character, {} if leave_out else ruling, leave_out=leave_out)
        return correction.make(with_later=with_later)
