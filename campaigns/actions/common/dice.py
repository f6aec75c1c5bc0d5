"""Free dice, with no rule attached."""

from dataclasses import replace

from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from rules.core.formulas import Formula
from rules.core.play import roll_freely
from sheets.fields import FormulaField


class RollInputs(Inputs):
    formula = FormulaField(label="Dice", style=styled(placeholder="2D6+3"))


def roll(context: ActionContext, *, formula: Formula) -> None:
    roll_freely(context.play, formula)


ROLL = Action(
    "roll",
    "Roll dice",
    roll,
    RollInputs,
    who=Who.PLAYER,
    page=OnPage(menu="rolls", order=60),
    log=InLog("rolls"),
    help="Any dice, with no rule attached.",
)


TABLE_ROLL = replace(ROLL, on_character=False, who=Who.MEMBER, page=OnPage(in_palette=True, order=70))
