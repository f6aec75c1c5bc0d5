"""SAN checks and disorders."""

from typing import Any

from campaigns.action import Action, Inputs, Who, rule
from campaigns.actions.fields import CharactersField
from campaigns.models import Event
from campaigns.turn import Turn
from rules.clock import UNITS
from rules.play import Actor
from rules.refusal import Refusal
from rules.sanity import disorders, losses
from rules.sanity.mind import Condition, State
from rules.sheet import Sheet
from rules.world import World
from sheets.fields import CostField, choice, flag, line, number


def has_san(sheet: Sheet, world: World) -> bool:
    return sheet.sanity.has_san


class SanCheckInputs(Inputs):
    loss = CostField(help_text="On a pass, and on a failure.", style={"placeholder": "0/1D6"})
    cause = line(help_text="What a keeper writes here, only keepers read.")
    mythos = flag(label="A Mythos horror", help_text="A disorder then adds to Cthulhu Mythos.")


SAN_CHECK = Action(
    "san-check",
    "SAN check",
    rule(losses.san_check),
    SanCheckInputs,
    when=has_san,
    help="Roll against SAN, take the loss, and see what state of mind follows.",
)


class GroupSanCheckInputs(SanCheckInputs):
    characters = CharactersField(label="Who sees it")


def group_san_check(turn: Turn, *, characters: list[Actor], **check: Any) -> None:
    if without := [actor.sheet.name for actor in characters if not actor.sheet.sanity.has_san]:
        raise Refusal(f"{without[0]} has no SAN.", "characters")
    for actor in characters:
        losses.san_check(actor, **check)


GROUP_SAN_CHECK = Action(
    "group-san-check",
    "Group SAN check",
    group_san_check,
    GroupSanCheckInputs,
    on_character=False,
    who=Who.KEEPER,
    help="One SAN check for each of them, as one event.",
)


class SetDisorderInputs(Inputs):
    condition = choice([Condition.NONE, Condition.TEMPORARY, Condition.INDEFINITE], required=True, label="Disorder")
    trait = choice([State.IMBALANCE, State.INSANITY])
    length = number(1, 999, label="Lasts from now")
    unit = choice(UNITS)


SET_DISORDER = Action(
    "set-disorder",
    "Set or end a disorder",
    rule(disorders.overrule),
    SetDisorderInputs,
    who=Who.KEEPER,
    when=has_san,
    audience=Event.Audience.PRIVATE,
    rolls=False,
    by_hand=True,
    menu="mind",
    help="Overrule the dice. Disorder and Cthulhu Mythos stay as they are.",
)
