"""What an action would say before its first die: the chance and its parts, and any warning. Nothing is saved."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from campaigns.action import Action
from campaigns.models import Seat
from campaigns.perform import CHANCE, authorize, run, validated
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.dice import NeedsDie, TypedDice
from rules.sentences import sentence


@dataclass(frozen=True)
class Preview:
    chance: int | None
    steps: list[str]


def preview(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Preview | None:
    authorize(viewer, action, seat)
    if not (action.rolls and action.previewed):
        return None
    turn = Turn(viewer, seat, TypedDice(CHANCE, faces=[]))
    inputs, _ = validated(turn, action, data)
    if action.blind(inputs) and not viewer.is_keeper:
        return None
    with suppress(NeedsDie):
        run(turn, action, inputs)
    own = {key: actor for key, actor in turn.actors.items() if turn.may_type(key)}
    heard = [step for step in turn.play.steps if viewer.is_keeper or (step.whose in own and step.hearer == "player")]
    chances = [actor.result["chance"] for actor in own.values() if "chance" in actor.result]
    return Preview(chances[0] if chances else None, [sentence(step) for step in heard])
