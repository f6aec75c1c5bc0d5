"""Actions on earlier events."""

from campaigns.action import Action, Inputs, Who
from campaigns.actions.fields import EventField
from campaigns.models import Event
from campaigns.turn import Turn
from rules.refusal import Refusal


class EventInputs(Inputs):
    event = EventField()


def reveal(turn: Turn, *, event: Event) -> None:
    if not event.revealable:
        raise Refusal("Only a secret or private roll can be revealed.", "event")
    turn.set(event, audience=Event.Audience.PUBLIC)
    turn.play.announce("table.revealed")
    turn.play.result["event"] = event.pk


REVEAL = Action(
    "reveal",
    "Reveal",
    reveal,
    EventInputs,
    on_character=False,
    who=Who.KEEPER,
    rolls=False,
    help="Make a secret or private roll public.",
)
