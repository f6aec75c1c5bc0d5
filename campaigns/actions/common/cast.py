"""Copying characters, and restoring deleted ones."""

import re
from itertools import count, islice

from msgspec.structs import replace
from rest_framework.exceptions import NotFound
from rest_framework.serializers import IntegerField

from campaigns.actions.builders import keepers_action
from campaigns.actions.common.characters import PRIVATE, take_seats
from campaigns.actions.fields import LARGEST_ID
from campaigns.engine import size_limits
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.members import private_notes
from campaigns.models import Event, Seat
from campaigns.visibility import allow_lists
from campaigns.visibility.viewer import Viewer
from rules.core.refusal import Refusal
from sheets.fields import number


class DuplicateInputs(Inputs):
    copies = number(1, 20, label="How many more", style=styled(placeholder="1"))


def duplicate(context: ActionContext, *, copies: int = 1) -> None:
    original = context.subject
    if copies > (most := size_limits.most_copies(original.sheet)):
        raise Refusal(f"{size_limits.TOO_LARGE} Make {most} at a time.", "copies")
    stem = re.sub(r" \d+$", "", original.sheet.name)[:94]
    taken = set(context.campaign.seats.filter(deleted=False).values_list("character__name", flat=True))
    names = (name for number in count(2) if (name := f"{stem} {number}") not in taken)
    sheets = [replace(original.sheet, name=name, private_notes="") for name in islice(names, copies)]
    made = take_seats(context, *((Seat(kind=Seat.Kind.NPC, tags=original.tags), sheet) for sheet in sheets))
    context.audience = Event.Audience.KEEPERS
    context.play.result["characters"] = [actor.id for actor in made]


DUPLICATE = Action(
    "duplicate",
    "Duplicate",
    duplicate,
    DuplicateInputs,
    who=Who.KEEPER,
    audience=PRIVATE,
    roll=NO_ROLL,
    page=OnPage(menu="keeper", order=680),
    says="You make copies of {who}.",
    help="Numbered copies, as hidden NPCs.",
)


class CharacterIdInputs(Inputs):
    character = IntegerField(min_value=1, max_value=LARGEST_ID, style=styled(hidden=True))


def copy_in(context: ActionContext, *, character: int) -> None:
    viewer = context.viewer
    try:
        there = Viewer.of(viewer.member.user_id, seats=character)
        original = there.seat(character)
    except NotFound:
        raise Refusal("There is no such character in your campaigns.", "character") from None
    if not there.controls(original) or (original.kind == Seat.Kind.NPC and not there.is_keeper):
        raise Refusal(context.campaign.worded("Only its player or a keeper can copy a character."), "character")
    if there.campaign.ruleset != context.campaign.ruleset:
        raise Refusal("That character is played under other rules.", "character")
    sheet = context.campaign.world.ruleset.carried_over(original.sheet, there.campaign.world, context.campaign.world)
    if not (there.is_keeper and viewer.is_keeper):
        sheet = allow_lists.only(sheet, allow_lists.OWN)
    if private_notes.owner(original) not in (None, there.member):
        sheet = replace(sheet, private_notes="")
    npc = original.kind == Seat.Kind.NPC and viewer.is_keeper
    seat = Seat(kind=Seat.Kind.NPC) if npc else Seat(player=viewer.member, in_play=original.in_play)
    context.play.result["character"] = take_seats(context, (seat, sheet))[0].id
    context.seat = seat


COPY_CHARACTER = Action(
    "copy-character",
    "Copy a character here",
    copy_in,
    CharacterIdInputs,
    on_character=False,
    who=Who.MEMBER,
    audience=PRIVATE,
    roll=NO_ROLL,
    page=OnPage(leads_to=lambda viewer, event: ("sheet", [event.details.result["character"]])),
    says="You bring a copy of a character to this table.",
    help="From another of your campaigns. The original stays where it is.",
)


def restore(context: ActionContext, *, character: int) -> None:
    seat = context.viewer.roster.get(character)
    if not seat or not seat.deleted:
        raise Refusal("There is no such deleted character.", "character")
    context.seat = seat
    context.set(seat, deleted=False)
    context.actor(seat).say("table.restored")


RESTORE_CHARACTER = keepers_action(
    "restore-character",
    "Restore",
    restore,
    CharacterIdInputs,
    audience=PRIVATE,
    log=InLog("edits"),
    says="You bring a deleted character back.",
    help="Bring a deleted character back.",
)
