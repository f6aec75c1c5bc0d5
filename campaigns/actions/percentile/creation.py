"""The steps of making a character. Between them, a draft is edited like any sheet."""

from functools import partial

from rest_framework.serializers import ListField

from campaigns.actions.builders import played
from campaigns.actions.fields import KEEPERS, RARE
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, Rolling
from campaigns.engine.style import styled
from campaigns.models import Event
from rules.percentile.creation import body, occupations
from sheets.fields import choice, number, short_name

step = partial(Action, audience=Event.Audience.PRIVATE, needs=Needs(draft=True), roll=NO_ROLL)


class CharacteristicsInputs(Inputs):
    pow_dice = choice({dice: dice for dice in body.POW_DICE}, label="Dice for POW", style=KEEPERS)


ROLL_CHARACTERISTICS = step(
    "roll-characteristics",
    "Roll characteristics",
    played(body.roll_characteristics),
    CharacteristicsInputs,
    who=Who.PLAYER,
    roll=Rolling(),
    log=InLog("growth"),
    rule="making.md#characteristics",
    says="The dice give {who} a body and a mind.",
    help="All eight. The keeper sees every try in the log.",
)


class AgeInputs(Inputs):
    age = number(1, 120, required=True)
    wear = ListField(
        child=choice({key: key.upper() for key in body.WORN_BY_AGE}),
        required=False,
        max_length=8,
        label="Each ten years past 40 take a point from",
        help_text="Left empty, from the highest.",
        style=RARE | styled(choices=lambda *_: {"": ""} | {key: key.upper() for key in body.WORN_BY_AGE}, selects=4),
    )


SET_AGE = step(
    "set-age",
    "Age",
    played(body.set_age),
    AgeInputs,
    who=Who.PLAYER,
    is_edit=True,
    log=InLog("edits"),
    rule="making.md#age",
    says="{who} is {age|some} years old.",
    help="Years add EDU, and past 40 they wear the body.",
)


class OccupationInputs(Inputs):
    occupation = short_name(
        required=True,
        help_text="One of the rulebook's.",
        style=styled(choices=lambda viewer, *_: {name: name for name in viewer.campaign.world.rulebook.occupations}),
    )


CHOOSE_OCCUPATION = step(
    "choose-occupation",
    "Occupation",
    played(occupations.take_up),
    OccupationInputs,
    who=Who.PLAYER,
    is_edit=True,
    log=InLog("edits"),
    rule="making.md#occupations",
    says="{who} takes up {occupation|an occupation}.",
    help="Marks its skills as occupational.",
)
