"""Filing a request in place of playing an action out. `answers.py` answers them."""

from functools import partial
from typing import Any

from rest_framework.exceptions import ValidationError

from campaigns.engine.action import Action
from campaigns.engine.context import ActionContext
from campaigns.errors import Conflict
from campaigns.models import Event, Request
from rules.core.play import Actor
from rules.core.sheet import plain

ASK = "ask"


def ask(
    trial: ActionContext, action: Action, inputs: dict[str, Any], sent: dict[str, Any], manner: dict[str, Any]
) -> ActionContext:
    """File a request for each character. Dry-run first, so that any refusal goes to the keeper, not a player."""
    asked = action.for_one or action
    if not (asked.on_character and asked.roll.throws_dice) or manner.get("dice"):
        raise ValidationError({"ask": ["Only a character's roll can be asked for, and its dice come with the answer."]})
    trial.rehearse(partial(action.play, inputs=inputs))

    viewer = trial.viewer
    context = ActionContext(viewer, trial.seat, trial.play.dice)
    context.asks, context.cites = True, trial.cites
    context.audience = Event.Audience.PUBLIC if trial.audience == Event.Audience.PUBLIC else Event.Audience.PRIVATE
    context.play.announce("request.asked")
    context.play.steps += [step for step in trial.play.steps if step.key == "table.sits_out"]
    stored = {key: value for key, value in sent.items() if key != "characters" or not action.for_one}
    stored |= trial.secrecy
    seats = [viewer.roster.seats[seat_id] for seat_id in trial.actors] if action.for_one else [trial.subject]
    for seat in seats:
        context.file(seat, asked.slug, stored, manner.get("label", ""), for_keeper=False)
        actor = context.actor(seat)
        if manner.get("label"):
            actor.say("request.label", label=manner["label"])
    settle_approval(context, action, sent)
    return context


def needs_the_keeper(context: ActionContext, action: Action, inputs: dict[str, Any]) -> bool:
    topic = inputs.get(action.request.approval_for)
    if topic is None or context.play.by_keeper or (isinstance(topic, Actor) and topic.open):
        return False
    return not action.request.approval_if or action.request.approval_if(context.actor(context.subject), topic)


def _waiting(context: ActionContext, action: Action, sent: dict[str, Any]) -> Request | None:
    """The open request that is about the same thing."""
    requests = context.campaign.requests.filter(open=True, action=action.slug, seat=context.subject)
    about = action.request.approval_for
    return next((each for each in requests if plain(str(each.inputs.get(about))) == plain(str(sent[about]))), None)


def seek_approval(context: ActionContext, action: Action, inputs: dict[str, Any], sent: dict[str, Any]) -> None:
    """On another's character the action is not even tried: its refusals would tell what is on that sheet."""
    if _waiting(context, action, sent):
        raise Conflict("That is waiting for an answer already.")
    if isinstance(other := inputs[action.request.approval_for], Actor):
        del context.actors[other.id]
    else:
        action.play(context, inputs)
    context.file(context.subject, action.slug, sent, for_keeper=True)
    context.actor(context.subject).say("request.filed", title=action.title)


def settle_approval(context: ActionContext, action: Action, sent: dict[str, Any]) -> None:
    """When a keeper takes the action that a player asked approval for, close that player's request."""
    if action.request.approval_for in sent and not context.answers and (request := _waiting(context, action, sent)):
        context.close(request)
