"""What an action would say before its first die: the chance and its parts, and any warning. Nothing is saved."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from campaigns import asking
from campaigns.action import Action
from campaigns.models import Request, Seat
from campaigns.perform import CHANCE, authorize, validated
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.dice import Dice
from rules.odds import Odds
from rules.play import Actor
from rules.sentences import sentences


@dataclass(frozen=True)
class Preview:
    chance: int | None
    steps: list[str]
    odds: Odds | None = None
    turn: Turn | None = None


def foresee(
    viewer: Viewer, action: Action, seat: Seat | None, data: Any, *, answering: Request | None = None
) -> Turn | None:
    turn = Turn(viewer, seat, Dice(CHANCE), answering)
    authorize(turn.authority, action, seat)
    if not (action.rolls and action.previewed):
        return None
    inputs, _ = validated(turn, action, data)
    if action.blind(inputs) and not viewer.is_keeper:
        return None
    if asking.needs_the_keeper(turn, action, inputs) and isinstance(inputs[action.petition], Actor):
        turn.actor(turn.subject).say("request.filed", title=action.title)
        return turn
    turn.rehearse(partial(action.play, inputs=inputs))
    return turn


def preview(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Preview | None:
    if not (turn := foresee(viewer, action, seat, data)):
        return None
    own = {key: actor for key, actor in turn.actors.items() if turn.may_type(key)}
    heard = [step for step in turn.play.steps if viewer.is_keeper or (step.whose in own and step.hearer == "player")]
    names = {key: actor.sheet.name for key, actor in own.items()}
    chances = [actor.result["chance"] for actor in own.values() if "chance" in actor.result and not action.each]
    return Preview(chances[0] if chances else None, sentences(heard, names, turn.play.world), turn=turn)
