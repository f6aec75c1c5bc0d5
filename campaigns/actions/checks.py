"""Skill checks, resistance rolls and free dice."""

from dataclasses import replace
from typing import Any

from campaigns.action import Action, Inputs, Who, rule
from campaigns.actions.fields import SkillField
from campaigns.models import Event
from campaigns.turn import Turn
from rules.formulas import Formula
from rules.play import roll_freely
from rules.skills import checks
from rules.skills.catalogue import family, spelled
from sheets.fields import FormulaField, choice, number


class SkillCheckInputs(Inputs):
    skill = SkillField(required=False, help_text="A skill, a characteristic, Idea, Know or Luck.")
    chance = number(0, 999, help_text="In place of a skill.")
    times = number(1, 10, help_text="What a characteristic is multiplied by. Usually 5.")
    modifier = number(-999, 999)
    fraction = choice({"full": "Full", "half": "½", "fifth": "⅕"})


def secret_for_psychology(inputs: dict[str, Any]) -> Event.Audience:
    """Someone who has misread a person should not know it."""
    psychology = family(spelled(inputs.get("skill", ""))) == "Psychology"
    return Event.Audience.SECRET if psychology else Event.Audience.PUBLIC


SKILL_CHECK = Action(
    "skill-check",
    "Skill check",
    rule(checks.skill_check),
    SkillCheckInputs,
    audience=secret_for_psychology,
    menu="skills",
    help="Roll a D100 against a skill or a characteristic. A success ticks the skill.",
)


class ResistanceInputs(Inputs):
    active = number(0, 999, required=True, help_text="The figure that pushes: your STR, say.")
    passive = number(0, 999, required=True, help_text="The figure that resists: the door's.")


RESISTANCE = Action(
    "resistance",
    "Resistance roll",
    rule(checks.resistance),
    ResistanceInputs,
    menu="skills",
    help="Set one figure against another. Equals have an even chance, and each point moves it by 5.",
)


class RollInputs(Inputs):
    formula = FormulaField(label="Dice", style={"placeholder": "2D6+3"})


def roll(turn: Turn, *, formula: Formula) -> None:
    roll_freely(turn.play, formula)


ROLL = Action("roll", "Roll dice", roll, RollInputs, menu="skills", help="Any dice, with no rule attached.")
TABLE_ROLL = replace(ROLL, on_character=False, who=Who.MEMBER)
