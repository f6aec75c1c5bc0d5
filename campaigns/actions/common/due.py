"""What a keeper does once the clock has stopped for an entry that fell due."""

from campaigns.actions.builders import keepers_action
from campaigns.actions.common import clock, downtime
from campaigns.actions.fields import EventField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.errors import Conflict, Unchanged
from campaigns.journal import due
from campaigns.models import Event


class GoOnInputs(Inputs):
    event = EventField(help_text="The jump of the clock, or the downtime, that stopped.")


def go_on(context: ActionContext, *, event: Event) -> None:
    """It is logged as any other jump or downtime, so that players cannot tell that the first one was cut short."""
    if event != due.paused_jump(context.campaign):
        raise Conflict("That is not waiting to go on: the clock has moved since.")
    context.set(context.campaign, fallen_due=[])
    if context.audience == Event.Audience.PUBLIC:
        context.audience, context.play.secret = event.audience, event.audience == Event.Audience.SECRET
    rest = event.details.result["stopped"]
    if "weeks" in rest:
        context.logged_as = downtime.DOWNTIME
        form = downtime.DowntimeInputs(data={"weeks": rest["weeks"], "care": rest["care"]}, context={"action": context})
        form.is_valid(raise_exception=True)
        downtime.pass_downtime(context, **form.validated_data, played=rest["played"])
    else:
        context.logged_as = clock.ADVANCE_CLOCK
        clock.jump(context, due.destination(event) - context.campaign.clock, ends_scene=rest["ends_scene"])
        context.play.result["due"] = []


GO_ON = Action(
    "go-on",
    "Go on",
    go_on,
    GoOnInputs,
    on_character=False,
    who=Who.KEEPER,
    roll=Rolling(previewed=False),
    log=InLog("time", overrulable=False),
    says="You let the rest of the time pass.",
    help="Take the clock on to where it was going when something fell due.",
)


def dismiss(context: ActionContext) -> None:
    if not (context.campaign.fallen_due or context.campaign.paused):
        raise Unchanged
    context.set(context.campaign, fallen_due=[], paused=None)
    context.play.announce("journal.due_dismissed")


DISMISS_DUE = keepers_action(
    "dismiss-due",
    "What is due",
    dismiss,
    audience=Event.Audience.KEEPERS,
    page=OnPage(shows_result=False),
    log=InLog("time", news=False),
    says="You put the notice away.",
    help="Put away the notice of what has fallen due, and leave the clock where it is.",
)
