"""Free dice, with no rule attached."""

from dataclasses import replace

from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.models import Event, Seat
from rules.core.formulas import Formula
from rules.core.play import roll_freely
from sheets.fields import FormulaField


class RollInputs(Inputs):
    formula = FormulaField(label="Dice", style=styled(placeholder="2D6+3, 4D6dl1"))


def roll(context: ActionContext, *, formula: Formula) -> None:
    seat = context.seat
    roll_freely(context.play, formula, context.actor(seat) if seat else None)
    # The total gives the figure away, so only those who may read the sheet see it (F3).
    readable_by_all = seat and seat.shared and seat.kind == Seat.Kind.PC
    if formula.figures and not readable_by_all and context.audience == Event.Audience.PUBLIC:
        context.audience = Event.Audience.PRIVATE


ROLL = Action(
    "roll",
    "Roll dice",
    roll,
    RollInputs,
    who=Who.PLAYER,
    page=OnPage(menu="rolls", order=60),
    log=InLog("rolls"),
    says="{who} throws {formula|some dice}.",
    help="Any dice, with no rule attached. A roll that names a figure from the sheet is private.",
)


TABLE_ROLL = replace(
    ROLL,
    on_character=False,
    who=Who.MEMBER,
    page=OnPage(in_palette=True, order=70),
    says="You throw {formula|some dice}.",
)
