"""The steps of making a character. Between them, a draft is edited like any sheet."""

from functools import partial
from typing import Any

from rest_framework.serializers import ListField

from campaigns.actions.common.characters import seat_newcomer
from campaigns.actions.fields import KEEPERS, RARE
from campaigns.engine.action import Action, Inputs, PercentileAction, Who, played
from campaigns.engine.context import ActionContext
from campaigns.models import Event, Seat
from rules.percentile.creation import body, occupations, stranger
from rules.storyteller import mortal
from sheets.fields import choice, flag, number, short_name
from sheets.representation import budget_json

step = partial(PercentileAction, draft_only=True, audience=Event.Audience.PRIVATE, rolls=False)


class CharacteristicsInputs(Inputs):
    pow_dice = choice({dice: dice for dice in body.POW_DICE}, label="Dice for POW", style=KEEPERS)


ROLL_CHARACTERISTICS = step(
    "roll-characteristics",
    "Roll characteristics",
    played(body.roll_characteristics),
    CharacteristicsInputs,
    who=Who.PLAYER,
    rolls=True,
    rule="making.md#characteristics",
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
        style={"offer": lambda *_: {"": ""} | {key: key.upper() for key in body.WORN_BY_AGE}, "selects": 4, **RARE},
    )


SET_AGE = step(
    "set-age",
    "Age",
    played(body.set_age),
    AgeInputs,
    who=Who.PLAYER,
    by_hand=True,
    rule="making.md#age",
    help="Years add EDU, and past 40 they wear the body.",
)


class OccupationInputs(Inputs):
    occupation = choice({name: name for name in occupations.OCCUPATIONS}, required=True)


CHOOSE_OCCUPATION = step(
    "choose-occupation",
    "Occupation",
    played(occupations.take_up),
    OccupationInputs,
    who=Who.PLAYER,
    by_hand=True,
    rule="making.md#occupations",
    help="Marks its skills and its Reputation as occupational.",
)


def enter_play(context: ActionContext) -> None:
    actor = context.actor(context.subject)
    context.set(context.subject, in_play=True)
    actor.say("table.in_play")
    for warning in budget_json(actor.sheet, actor.world)["warnings"]:
        actor.say("create.warning", warning=warning)


ENTER_PLAY = Action(
    "enter-play",
    "Enter play",
    enter_play,
    who=Who.PLAYER,
    help="From now on only a keeper edits its sanity by hand.",
    draft_only=True,
    audience=Event.Audience.PRIVATE,
    rolls=False,
)


class RandomInputs(Inputs):
    name = short_name(help_text="Left empty, that is drawn too.")
    kind = choice(Seat.Kind.values, style=KEEPERS)
    draft = flag(label="Leave it as a draft, to change")


def random_character(context: ActionContext, *, name: str = "", draft: bool = False, **placement: Any) -> None:
    if context.viewer.is_keeper:
        placement["player"] = None
    invent = mortal.invent if context.play.world.storyteller else stranger.invent
    actor = seat_newcomer(context, {"name": name, "in_play": not draft, **placement})
    invent(actor, name=name)
    # It is born as it was rolled. Undo would otherwise leave a nameless blank among the deleted.
    context.subject.character.store(actor.sheet)
    del context.drafts[Seat.KIND, actor.id]
    context.set(context.subject, deleted=False)
    context.play.result["character"] = context.subject.pk


RANDOM_CHARACTER = Action(
    "random-character",
    "Random character",
    random_character,
    RandomInputs,
    on_character=False,
    who=Who.MEMBER,
    audience=Event.Audience.PRIVATE,
    previewed=False,
    rule="making.md#a-random-character",
    help="Complete, within the rules, and ready to play.",
)
