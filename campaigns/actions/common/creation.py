"""Finishing a draft, and making a whole character at random."""

from typing import Any

from campaigns.actions.common.characters import seat_newcomer
from campaigns.actions.fields import KEEPERS
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, Rolling
from campaigns.engine.context import ActionContext
from campaigns.models import Event, Seat
from sheets.fields import choice, flag, short_name
from sheets.registry import sheet_type


def enter_play(context: ActionContext) -> None:
    actor = context.actor(context.subject)
    context.set(context.subject, in_play=True)
    actor.say("table.in_play")
    for warning in sheet_type(actor.world).budget_json(actor.sheet, actor.world)["warnings"]:
        actor.say("create.warning", warning=warning)


ENTER_PLAY = Action(
    "enter-play",
    "Enter play",
    enter_play,
    who=Who.PLAYER,
    audience=Event.Audience.PRIVATE,
    needs=Needs(draft=True),
    roll=NO_ROLL,
    log=InLog("growth"),
    says="{who} joins the party.",
    help="From now on only a keeper edits its sanity by hand.",
)


class RandomInputs(Inputs):
    name = short_name(help_text="Left empty, that is drawn too.")
    kind = choice(Seat.Kind.values, style=KEEPERS)
    draft = flag(label="Leave it as a draft, to change")


def _fresh_name(context: ActionContext) -> str:
    """Unlike any in the party. NPCs are not counted, since they would soon use up the lists."""
    party = Seat.objects.filter(context.viewer.seen, kind=Seat.Kind.PC, status=Seat.Status.ACTIVE)
    return context.play.world.era.random_name(context.play.dice.chance, party.values_list("character__name", flat=True))


def random_character(context: ActionContext, *, name: str = "", draft: bool = False, **placement: Any) -> None:
    if context.viewer.is_keeper:
        placement["player"] = None
    actor = seat_newcomer(context, {"name": name or _fresh_name(context), "in_play": not draft, **placement})
    actor.world.ruleset.invent(actor)
    # Store the rolled sheet as the initial state. Otherwise undo would leave a blank, nameless deleted character.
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
    roll=Rolling(previewed=False),
    log=InLog("growth", prepares=True),
    rule="making.md#a-random-character",
    says="The dice make {name|someone new}.",
    help="Complete, within the rules, and ready to play.",
)
