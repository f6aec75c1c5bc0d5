"""Degeneration."""

from campaigns.actions.builders import played
from campaigns.actions.dot_sanity.dots import has_a_mind, where_a_dot_goes
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from rules.dot_sanity import sanity
from sheets.fields import number


class DegenerationInputs(Inputs):
    difficulty = number(2, 20, style=styled(placeholder=str(sanity.DEGENERATION)))
    derangement = where_a_dot_goes("If Humanity runs out, the dot goes to")


DEGENERATION = Action(
    "degeneration",
    "Degeneration",
    played(sanity.degenerate),
    DegenerationInputs,
    who=Who.PLAYER,
    needs=Needs(when=has_a_mind),
    roll=Rolling(odds=True),
    page=OnPage(menu="rolls", order=600),
    log=InLog("sanity"),
    rule="dot-sanity.md#humanity",
    says="{who} faces what they have done.",
    help="After a wrong done: roll Conscience, or lose Humanity.",
)
