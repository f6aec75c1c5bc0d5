"""What an action would say before its first die: the chance and its parts, and any warning. Nothing is saved."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from campaigns import asking
from campaigns.action import Action
from campaigns.models import Request, Seat
from campaigns.perform import CHANCE, authorize, validated
from campaigns.turn import Turn
from campaigns.viewer import Sight, Viewer
from rules.dice import Dice, NeedsDie
from rules.odds import Odds
from rules.play import Actor, Step
from rules.sentences import sentences


@dataclass(frozen=True)
class Preview:
    chance: int | None
    steps: list[str]
    odds: Odds | None = None
    turn: Turn | None = None
    real_dice: bool = True


@dataclass
class Rehearsal:
    turn: Turn | None = None
    real_dice: bool = False  # whether the viewer would be asked for a die, or the server rolls whatever there is


def rehearse(
    viewer: Viewer, action: Action, seat: Seat | None, data: Any, *, answering: Request | None = None
) -> Rehearsal:
    turn = Turn(viewer, seat, Dice(CHANCE), answering)
    authorize(turn.authority, action, seat)
    if not (action.rolls and action.previewed):
        return Rehearsal(real_dice=action.rolls)
    inputs, _ = validated(turn, action, data)
    if action.blind(inputs) and not viewer.is_keeper:
        return Rehearsal()
    if asking.needs_the_keeper(turn, action, inputs) and isinstance(inputs[action.petition], Actor):
        action = replace(action, run=partial(_petition, action))
    rehearsal = Rehearsal(turn)

    def play(turn: Turn) -> None:
        try:
            action.play(turn, inputs)
        except NeedsDie as first:
            rehearsal.real_dice = turn.may_type(first.whose)

    turn.rehearse(play)
    return rehearsal


def foresee(
    viewer: Viewer, action: Action, seat: Seat | None, data: Any, *, answering: Request | None = None
) -> Turn | None:
    return rehearse(viewer, action, seat, data, answering=answering).turn


def _petition(action: Action, turn: Turn, **inputs: Any) -> None:
    """Rehearsing the action itself would tell what is on the other's sheet."""
    actor = turn.actor(turn.subject)
    del inputs[action.petition]
    if state_chance := action.inputs().fields[action.petition].style.get("own_chance"):
        state_chance(actor, **inputs)
    actor.say("request.filed", title=action.title)


def _helpers_roll(turn: Turn) -> list[Step]:
    """Who rolls, when it is not the character that the action is on."""
    for actor in turn.actors.values():
        if turn.seat and actor.id != turn.seat.pk and actor.result.keys() & {"chance", "pool"}:
            key = "roll.by" if _readable(turn, actor) else "roll.by_another"
            return [Step(key, {"name": actor.sheet.name, "label": actor.result["label"]}, None, "table")]
    return []


def _readable(turn: Turn, actor: Actor) -> bool:
    return turn.viewer.sight(turn.viewer.roster.seats[actor.id]) >= Sight.SHEET


def preview(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Preview:
    rehearsal = rehearse(viewer, action, seat, data)
    if not (turn := rehearsal.turn):
        return Preview(None, [], real_dice=rehearsal.real_dice)
    own = {key: actor for key, actor in turn.actors.items() if turn.may_type(key)}
    heard = [step for step in turn.play.steps if viewer.is_keeper or (step.whose in own and step.hearer == "player")]
    names = {key: actor.sheet.name for key, actor in own.items()}
    results = [actor.result for actor in turn.actors.values() if _readable(turn, actor) and not action.each]
    chances = [result["chance"] for result in results if "chance" in result]
    heard = _helpers_roll(turn) + heard
    steps = sentences(heard, names, turn.play.world)
    return Preview(chances[0] if chances else None, steps, turn=turn, real_dice=rehearsal.real_dice)
