"""What an action would say before its first die: the chance and its parts, and any warning. Nothing is saved."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from campaigns.engine.action import Action
from campaigns.engine.chance import CHANCE
from campaigns.engine.context import ActionContext
from campaigns.engine.perform import authorize, validated
from campaigns.engine.style import style_of
from campaigns.models import Request, Seat
from campaigns.requests import filing
from campaigns.visibility.viewer import Sight, Viewer
from rules.core.dice import Dice, NeedsDie
from rules.core.odds import Odds
from rules.core.play import Actor, Step
from rules.core.results import Attempt, as_json, find
from rules.core.sentences import sentences


@dataclass(frozen=True)
class Preview:
    chance: int | None
    steps: list[str]
    odds: Odds | None = None
    context: ActionContext | None = None
    real_dice: bool = True


@dataclass
class Rehearsal:
    context: ActionContext | None = None
    real_dice: bool = False  # True: the viewer may type in real dice. False: the server rolls, if anything does.


def rehearse(
    viewer: Viewer, action: Action, seat: Seat | None, data: Any, *, answering: Request | None = None
) -> Rehearsal:
    context = ActionContext(viewer, seat, Dice(CHANCE), answering)
    authorize(context.authority, action, seat)
    if not action.roll.previewed:
        return Rehearsal(real_dice=action.rolls)
    inputs, _ = validated(context, action, data)
    if action.roll.chance_is_secret(inputs, viewer.campaign.world) and not viewer.is_keeper:
        return Rehearsal()
    if filing.needs_the_keeper(context, action, inputs) and isinstance(inputs[action.request.approval_for], Actor):
        action = replace(action, run=partial(_awaiting_approval, action))
    rehearsal = Rehearsal(context)

    def play(context: ActionContext) -> None:
        try:
            action.play(context, inputs)
        except NeedsDie as first:
            rehearsal.real_dice = context.may_type(first.whose)

    context.rehearse(play)
    return rehearsal


def foresee(
    viewer: Viewer, action: Action, seat: Seat | None, data: Any, *, answering: Request | None = None
) -> ActionContext | None:
    return rehearse(viewer, action, seat, data, answering=answering).context


def _awaiting_approval(action: Action, context: ActionContext, **inputs: Any) -> None:
    """Preview only the actor's own chance: a dry run of the action would reveal the other character's sheet."""
    actor = context.actor(context.subject)
    del inputs[action.request.approval_for]
    if state_chance := style_of(action.inputs.declared()[action.request.approval_for]).get("own_chance"):
        state_chance(actor, **inputs)
    actor.say("request.filed", title=action.title)


def _helpers_roll(context: ActionContext) -> list[Step]:
    """Who rolls, when it is not the character that the action is on."""
    for actor in context.actors.values():
        if context.seat and actor.id != context.seat.pk and (attempt := find(actor.results, Attempt)):
            key = "roll.by" if _readable(context, actor) else "roll.by_another"
            return [Step(key, {"name": actor.sheet.name, "label": attempt.heading([])}, None, "table")]
    return []


def _readable(context: ActionContext, actor: Actor) -> bool:
    return context.viewer.sight(context.viewer.roster.seats[actor.id]) >= Sight.SHEET


def preview(viewer: Viewer, action: Action, seat: Seat | None, data: Any) -> Preview:
    rehearsal = rehearse(viewer, action, seat, data)
    if not (context := rehearsal.context):
        return Preview(None, [], real_dice=rehearsal.real_dice)
    own = {key: actor for key, actor in context.actors.items() if context.may_type(key)}
    heard = [step for step in context.play.steps if viewer.is_keeper or (step.whose in own and step.hearer == "player")]
    names = {key: actor.sheet.name for key, actor in own.items()}
    readable = [actor for actor in context.actors.values() if _readable(context, actor) and not action.for_one]
    results = [as_json(actor.results) for actor in readable]
    chances = [result["chance"] for result in results if "chance" in result]
    heard = _helpers_roll(context) + heard
    steps = sentences(heard, names, context.play.world)
    return Preview(chances[0] if chances else None, steps, context=context, real_dice=rehearsal.real_dice)
