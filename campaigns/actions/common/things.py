"""Giving gear, weapons and money, and the party's stash."""

from typing import Any

import msgspec

from campaigns.actions.fields import CharacterField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs
from campaigns.engine.context import ActionContext
from campaigns.models import Event, Seat
from rules.core import giving
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.things import MOST_MONEY, MOST_OF_A_THING
from sheets.fields import flag, line, number


class ThingInputs(Inputs):
    item = line(help_text="Gear or a weapon, by name or id. `weapons/ID` tells a weapon from gear of the same name.")
    quantity = number(1, MOST_OF_A_THING, help_text="Of the item. One, if it is left out.")
    money = number(1, MOST_MONEY, help_text="In place of an item.")


class GiveInputs(ThingInputs):
    to = CharacterField(required=False)
    stash = flag(help_text="In place of `to`: put it in the party's stash.")


def give(context: ActionContext, *, to: Actor | None = None, stash: bool = False, **what: Any) -> None:
    giver = context.actor(context.subject)
    if stash == bool(to):
        raise Refusal("Choose who gets it, or else the stash.", "to")
    if to:
        giving.give(giver, to, **what)
        _tell_those_concerned(context, context.viewer.roster.seats[to.id])
    else:
        stashed = giving.put_away(giver, context.campaign.stashed, **what)
        context.set(context.campaign, stash=msgspec.to_builtins(stashed))


def _tell_those_concerned(context: ActionContext, receiver: Seat) -> None:
    """The receiver's player is in on a private gift. What passes between the keeper's NPCs is her secret."""
    if all(seat.kind == Seat.Kind.NPC and not seat.player_id for seat in (context.subject, receiver)):
        context.audience = Event.Audience.KEEPERS
    elif receiver.player_id:
        context.readers.append(receiver.player_id)


def take(context: ActionContext, **what: Any) -> None:
    left = giving.take(context.actor(context.subject), context.campaign.stashed, **what)
    context.set(context.campaign, stash=msgspec.to_builtins(left))


GIVE = Action(
    "give",
    "Give",
    give,
    GiveInputs,
    who=Who.PLAYER,
    is_exchange=True,
    needs=Needs(effort="check"),
    roll=NO_ROLL,
    log=InLog("edits"),
    says="{who} hands something over.",
    help="Hand gear, a weapon or money to another character, or put it in the party's stash.",
)
TAKE = Action(
    "take",
    "Take from the stash",
    take,
    ThingInputs,
    who=Who.PLAYER,
    is_exchange=True,
    needs=Needs(effort="check"),
    roll=NO_ROLL,
    log=InLog("edits"),
    says="{who} takes something from the party's stash.",
    help="Gear, a weapon or money that the party holds in common.",
)
