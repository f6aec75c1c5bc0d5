"""Rolled initiative."""

from campaigns.actions.builders import played
from campaigns.actions.common.characters import PRIVATE
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import InLog
from rules.storyteller.initiative import roll_initiative

ROLL_INITIATIVE = Action(
    "roll-initiative",
    "Initiative",
    played(roll_initiative),
    who=Who.KEEPER,
    audience=PRIVATE,
    log=InLog("combat"),
    rule="storyteller.md#initiative",
    says="{who} rolls for a new place in the order.",
    help="A D10 plus Dexterity and Wits. It is rolled on joining; this rolls it again.",
)
