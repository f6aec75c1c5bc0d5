"""Making, editing and deleting a character."""

from typing import IO, Any

from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from campaigns.engine import size_limits
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.models import Event, Seat
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from sheets import editing
from sheets.echoes import has_echoes, without_echoes
from sheets.fields import Strict, choice, derived, flag, number, short_name
from sheets.models import Character, Picture
from sheets.rows import nested
from sheets.serializers import SheetSerializer

PRIVATE = Event.Audience.PRIVATE


class BestSkillSerializer(Strict):
    name = serializers.CharField()
    value = serializers.IntegerField(help_text="A percentage, or dots.")


class CharacterSerializer(SheetSerializer):
    """What the caller may not see is absent."""

    id = derived(allow_null=True)
    campaign = derived()
    portrait = derived(serializers.CharField, allow_null=True, help_text="Where to fetch the picture.")
    kind = choice(Seat.Kind.values)
    player = serializers.CharField(required=False, allow_null=True, help_text="A member's name.")
    former_player = derived(serializers.CharField, allow_null=True, help_text="For keepers: one with no account here.")
    free = derived(serializers.BooleanField, help_text="Any player may claim it.")
    best_skills = BestSkillSerializer(many=True, read_only=True, help_text="While it is free, for every member.")
    in_play = flag(help_text="Until it is, its player may also edit Mythos, Order and Disorder.")
    status = choice(Seat.Status.values, help_text="Only the active are in the party.")
    tags = serializers.ListField(child=short_name(), required=False, max_length=20, help_text="For keepers.")
    shown = flag(help_text="The players know of this NPC.")
    shared = flag(help_text="The other players may read this sheet, but for its notes.")


class EditSerializer(CharacterSerializer):
    def validate(self, patch: dict[str, Any]) -> Any:
        context = self.context["action"]
        return without_echoes(patch, context.viewer.character(context.subject)) if has_echoes(patch) else patch


class NewCharacterSerializer(CharacterSerializer):
    campaign = serializers.IntegerField()
    name = short_name(required=True)


def _placement(context: ActionContext, seat: Seat, patch: dict[str, Any]) -> dict[str, Any]:
    """The part of an edit that concerns the seat. A player may send keeper-only fields only unchanged."""
    placement: dict[str, Any] = {
        key: patch[key] for key in ("kind", "in_play", "status", "tags", "shown", "shared") if key in patch
    }
    if "player" in patch:
        name = patch["player"]
        if name is None or name != context.viewer.player_of(seat):
            placement["player_id"] = name and context.viewer.roster.member_called(name, "player").pk
    if patch.keys() & {"keeper_notes", "wants", "tags", "san_loss"}:
        context.viewer.require_keeper("write the keeper's notes, what a character wants, tags or a SAN loss")
    if any(value != getattr(seat, key) for key, value in placement.items() if key != "shared"):
        context.viewer.require_keeper("change a character's kind, player or status, or whether it is shown or in play")
    return placement


def take_seats(context: ActionContext, *newcomers: tuple[Seat, Sheet]) -> list[Actor]:
    """Each row is created as deleted and the event restores it, so that undoing the event deletes it again."""
    seats = [seat for seat, _ in newcomers]
    characters = Character.objects.bulk_create(Character().set_sheet(sheet) for _, sheet in newcomers)
    for seat, character in zip(seats, characters, strict=True):
        seat.campaign, seat.character, seat.deleted = context.campaign, character, True
    for seat in context.viewer.roster.keep(Seat.objects.bulk_create(seats)):
        context.set(seat, deleted=False)
        context.actor(seat).say("table.created")
    size_limits.require_room(context.campaign)
    return [context.actor(seat) for seat in seats]


def seat_newcomer(context: ActionContext, patch: dict[str, Any]) -> Actor:
    viewer, world = context.viewer, context.play.world
    seat = Seat(in_play=patch.pop("in_play", True), player=viewer.member)
    if viewer.is_keeper and patch.get("kind", "npc" if patch.get("creature") else "pc") == Seat.Kind.NPC:
        seat.kind, seat.player = Seat.Kind.NPC, None
    for key, value in _placement(context, seat, patch).items():
        setattr(seat, key, value)
    sheet = world.ruleset.new_sheet(patch["name"], world, draft=not seat.in_play, creature=patch.get("creature", False))
    if patch.get("characteristics", {}).get("pow", 0) is None:  # a being that is made with no POW has no SAN
        patch["sanity"] = {"current": None} | patch.get("sanity", {})
    sketch = Actor(sheet, Play(world, context.play.dice, by_keeper=context.play.by_keeper))
    editing.edit(sketch, patch, building=True)
    context.seat = seat
    return take_seats(context, (seat, sketch.sheet))[0]


def create(context: ActionContext, **patch: Any) -> None:
    seat_newcomer(context, patch)


def edit(context: ActionContext, **patch: Any) -> None:
    actor = context.actor(context.subject)
    context.set(context.subject, **_placement(context, context.subject, patch))
    editing.edit(actor, patch, building=not context.subject.in_play)
    context.play.steps.clear()  # the log shows an edit as its changes, even if it set off a rule


class AdjustInputs(Inputs):
    vital = choice({"hp": "HP", "mp": "MP", "san": "SAN", "ts": "T.S.", "willpower": "Willpower"}, required=True)
    by = number(-999, 999, required=True)


def adjust(context: ActionContext, *, vital: str, by: int) -> None:
    """Takes an amount to add, not a new value, so that two simultaneous adjustments both count."""
    world = context.play.world
    if not (figure := world.ruleset.vitals(context.subject.sheet, world).get(vital)):
        raise Refusal("This character has no such figure.", "vital")
    edit(context, **nested(figure.path.split("/"), figure.moved(by)))


class PortraitInputs(Strict):
    file = serializers.FileField(allow_null=True)


def set_portrait(context: ActionContext, *, file: IO[bytes] | None) -> None:
    """`file` has been through `portrait_from` already: that is too slow to do under the lock."""
    context.actor(context.subject).change(portrait=Picture.objects.create(content=file.read()).pk if file else None)


def claim(context: ActionContext) -> None:
    if not context.subject.claimable:
        raise PermissionDenied("This character is not free to take.")
    context.set(context.subject, player_id=context.viewer.member.pk)
    context.play.announce("table.claimed", player=context.viewer.member.name)


def delete(context: ActionContext) -> None:
    if context.subject.kind == Seat.Kind.NPC:
        context.viewer.require_keeper("delete an NPC")
    context.set(context.subject, deleted=True)
    context.actor(context.subject).say("table.deleted")


def an_edit(slug: str, title: str, run: Any, inputs: type[Strict] = Inputs, **rest: Any) -> Action:
    return Action(slug, title, run, inputs, audience=PRIVATE, is_edit=True, roll=NO_ROLL, **rest)


CREATE = an_edit(
    "create-character",
    "New character",
    create,
    NewCharacterSerializer,
    on_character=False,
    who=Who.MEMBER,
    own_url=True,
    log=InLog("edits"),
)
EDIT = an_edit("edit", "Edit", edit, EditSerializer, who=Who.PLAYER, own_url=True, log=InLog("edits"))
SET_PORTRAIT = an_edit(
    "set-portrait", "Portrait", set_portrait, PortraitInputs, who=Who.PLAYER, own_url=True, log=InLog("edits")
)
DELETE = an_edit("delete-character", "Delete", delete, who=Who.PLAYER, own_url=True, log=InLog("edits", prepares=False))
ADJUST = an_edit(
    "adjust",
    "Adjust",
    adjust,
    AdjustInputs,
    who=Who.PLAYER,
    page=OnPage(shows_result=False),
    log=InLog("edits", prepares=False),
    says="You move the {vital|figure} of {who} by {by|some points}.",
    help="Add to a vital, or take from it, by hand.",
)
CLAIM = Action(
    "claim",
    "Take a character",
    claim,
    who=Who.MEMBER,
    roll=NO_ROLL,
    says="You will play {who}.",
    help="Play a character that has no player.",
)
