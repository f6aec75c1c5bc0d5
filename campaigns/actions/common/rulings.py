"""The keeper's say over a character: ending an effect, and confirming a death."""

from rest_framework.serializers import CharField

from campaigns.actions.builders import played
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.models import Event, Seat
from rules.core import effects
from rules.percentile.results import Fate, Harm


class EndEffectInputs(Inputs):
    effect = CharField(max_length=200, help_text="Its id on the sheet.")


END_EFFECT = Action(
    "end-effect",
    "End a lasting effect",
    played(effects.lift),
    EndEffectInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    roll=NO_ROLL,
    log=InLog("care"),
    says="You free {who} of a lasting effect.",
    help="Lift a bar, a halving or a suggestion before its time.",
)


def confirm_death(context: ActionContext) -> None:
    context.set(context.subject, status=Seat.Status.DEAD)
    context.actor(context.subject).say("injury.dead", "table")
    context.actor(context.subject).report(Harm(fate=Fate.DEAD))


CONFIRM_DEATH = Action(
    "confirm-death",
    "Confirm death",
    confirm_death,
    who=Who.KEEPER,
    roll=Rolling(throws_dice=False),
    page=OnPage(
        menu="urgent",
        order=270,
        offered_if=lambda sheet, world: world.ruleset.may_have_died(sheet),
        on_fight_card=True,
    ),
    log=InLog("combat"),
    rule="combat.md#dying",
    says="{who} dies.",
    help="Nobody dies until the keeper says so.",
)
