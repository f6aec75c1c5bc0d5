"""Actions on earlier events."""

from campaigns.actions.fields import EventField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog
from campaigns.engine.context import ActionContext
from campaigns.models import Event
from rules.core.refusal import Refusal


class EventInputs(Inputs):
    event = EventField()


def reveal(context: ActionContext, *, event: Event) -> None:
    if not event.revealable:
        raise Refusal("Only a secret or private roll can be revealed.", "event")
    # Reveal its corrections too, or the players would see only the result that was replaced.
    versions = {event.pk: event}
    for later in context.campaign.events.filter(revises=event.place, seq__gt=event.seq).order_by("seq"):
        if later.details.corrects in versions:
            versions[later.pk] = later
    for version in versions.values():
        context.set(version, audience=Event.Audience.PUBLIC)
    context.play.announce("table.revealed")
    context.play.result["event"] = max((pk for pk, each in versions.items() if not each.undone), default=event.pk)


REVEAL = Action(
    "reveal",
    "Reveal",
    reveal,
    EventInputs,
    on_character=False,
    who=Who.KEEPER,
    roll=NO_ROLL,
    log=InLog(news=False, link="revealed-event"),
    says="You show a roll to the whole table.",
    help="Make a secret or private roll public.",
)
