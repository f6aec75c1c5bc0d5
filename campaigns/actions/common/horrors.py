"""The keeper's list of horrors."""

from typing import Any

from campaigns.actions.builders import keepers_action
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Event
from rules.core.formulas import Cost
from rules.core.refusal import Refusal
from rules.core.sheet import new_id, plain
from sheets.fields import CostField, flag, line, number, short_name

MOST_HORRORS = 200
PREPARES = InLog(prepares=True)
WITH_SAN = styled(shown_if=lambda sheet, world, sent: world.ruleset.has_san)


class HorrorInputs(Inputs):
    name = short_name(required=True, help_text="Only keepers read it. Saving a name again replaces it.")
    cost = CostField(required=False, style=WITH_SAN | styled(placeholder="1/1D10"))
    mythos = flag(label="A Mythos horror", style=WITH_SAN)
    loss = number(0, 10, label="Loss number", style=styled(shown_if=lambda sheet, world, sent: world.dots))
    told = line(label="What the players are told", style=styled(placeholder="The thing in the cistern"))


def _horror_id(context: ActionContext, name: str) -> str | None:
    return next((key for key, horror in context.campaign.horrors.items() if plain(horror["name"]) == plain(name)), None)


def save_horror(
    context: ActionContext, *, name: str, cost: Cost | None = None, loss: int | None = None, **rest: Any
) -> None:
    horrors = context.campaign.horrors
    if cost is None and loss is None:
        raise Refusal("Give what it costs.", "cost" if context.play.world.ruleset.has_san else "loss")
    key = _horror_id(context, name) or new_id(name, horrors)
    if len(horrors | {key: None}) > MOST_HORRORS:
        raise Refusal(f"The list holds at most {MOST_HORRORS} horrors.", "name")
    horror = {"name": name, "cost": str(cost or ""), "mythos": False, "told": "", **rest}
    context.set(context.campaign, horrors=horrors | {key: horror | ({} if loss is None else {"loss": loss})})
    context.play.announce("edit.added", label=name)
    context.audience = Event.Audience.KEEPERS


class HorrorNameInputs(Inputs):
    name = short_name(required=True)


def forget_horror(context: ActionContext, *, name: str) -> None:
    if not (gone := _horror_id(context, name)):
        raise Refusal("There is no such horror on the list.", "name")
    context.set(
        context.campaign, horrors={key: horror for key, horror in context.campaign.horrors.items() if key != gone}
    )
    context.play.announce("edit.removed", label=name)
    context.audience = Event.Audience.KEEPERS


SAVE_HORROR = keepers_action(
    "save-horror",
    "Horrors",
    save_horror,
    HorrorInputs,
    log=PREPARES,
    says="You keep {name|a horror} at hand.",
    help="Keep it one tap from a group check.",
)
FORGET_HORROR = keepers_action(
    "forget-horror",
    "Horrors",
    forget_horror,
    HorrorNameInputs,
    log=PREPARES,
    says="You take {name|a horror} off your list.",
    help="Take one off the list.",
)
