"""Filing a request in place of playing an action out. `requests` answers them."""

from functools import partial
from typing import Any

from rest_framework.exceptions import ValidationError

from campaigns.action import Action
from campaigns.errors import Conflict
from campaigns.models import Event, Request
from campaigns.turn import Turn
from rules.play import Actor

ASK = "ask"


def ask(trial: Turn, action: Action, inputs: dict[str, Any], sent: dict[str, Any], manner: dict[str, Any]) -> Turn:
    """The action is rehearsed, so that the keeper hears of a refusal and not her players."""
    asked = action.each or action
    if not (asked.on_character and asked.rolls) or asked.diceless or manner.get("dice"):
        raise ValidationError({"ask": ["Only a character's roll can be asked for, and its dice come with the answer."]})
    trial.rehearse(partial(action.play, inputs=inputs))

    viewer = trial.viewer
    turn = Turn(viewer, trial.seat, trial.play.dice)
    turn.asks, turn.cites = True, trial.cites
    turn.audience = Event.Audience.PUBLIC if trial.audience == Event.Audience.PUBLIC else Event.Audience.PRIVATE
    turn.play.announce("request.asked")
    turn.play.steps += [step for step in trial.play.steps if step.key == "table.sits_out"]
    stored = {key: value for key, value in sent.items() if key != "characters" or not action.each}
    stored |= trial.secrecy
    seats = [viewer.roster.seats[seat_id] for seat_id in trial.actors] if action.each else [trial.subject]
    for seat in seats:
        turn.file(seat, asked.slug, stored, manner.get("label", ""), for_keeper=False)
        actor = turn.actor(seat)
        if manner.get("label"):
            actor.say("request.label", label=manner["label"])
    settle_petition(turn, action, sent)
    return turn


def needs_the_keeper(turn: Turn, action: Action, inputs: dict[str, Any]) -> bool:
    topic = inputs.get(action.petition)
    return topic is not None and not turn.play.by_keeper and not (isinstance(topic, Actor) and topic.open)


def _waiting(turn: Turn, action: Action, sent: dict[str, Any]) -> Request | None:
    """The open request that is about the same thing."""
    requests = turn.campaign.requests.filter(open=True, action=action.slug, seat=turn.subject)
    return next(
        (each for each in requests if str(each.inputs.get(action.petition)) == str(sent[action.petition])), None
    )


def petition(turn: Turn, action: Action, inputs: dict[str, Any], sent: dict[str, Any]) -> None:
    """On another's character the action is not even tried: its refusals would tell what is on that sheet."""
    if _waiting(turn, action, sent):
        raise Conflict("That is waiting for an answer already.")
    if isinstance(other := inputs[action.petition], Actor):
        del turn.actors[other.id]
    else:
        action.play(turn, inputs)
    turn.file(turn.subject, action.slug, sent, for_keeper=True)
    turn.actor(turn.subject).say("request.filed", title=action.title)


def settle_petition(turn: Turn, action: Action, sent: dict[str, Any]) -> None:
    """The keeper's own call is her answer to a player's."""
    if action.petition in sent and not turn.answers and (request := _waiting(turn, action, sent)):
        turn.close(request)
