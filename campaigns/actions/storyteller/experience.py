"""Spending experience. `end-session` awards it."""

from campaigns.actions.builders import played
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs
from campaigns.models import Event
from rules.storyteller import experience
from sheets.fields import number, short_name


class SpendInputs(Inputs):
    trait = short_name(required=True, help_text="An attribute, ability, Lore or virtue, or Humanity or Willpower.")
    dots = number(1, 10, help_text="The rating to reach. If it is not the next, nothing is bought.")


SPEND_EXPERIENCE = Action(
    "spend-experience",
    "Spend experience",
    played(experience.spend),
    SpendInputs,
    who=Who.PLAYER,
    audience=Event.Audience.PRIVATE,
    is_exchange=True,
    needs=Needs(effort="will"),
    roll=NO_ROLL,
    log=InLog("growth"),
    rule="storyteller.md#experience",
    says="{who} spends experience on a new dot.",
    help="One dot, at the rulebook's price.",
)
