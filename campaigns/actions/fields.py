"""Inputs that name something at the table."""

import re
from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.engine import size_limits
from campaigns.engine.context import ActionContext
from campaigns.log.log_entries import Entry
from campaigns.models import Event, Seat
from campaigns.visibility.viewer import Viewer
from rules.core.play import Actor
from rules.core.sheet import Sheet
from rules.percentile.skills.chance import rollable
from sheets.fields import line, short_name

LARGEST_ID = 2**63 - 1


# A field's `style` tells a form what to do with it:
#   keeper: only keepers see it, and only they may send it.
#   when(sheet, world, sent): whether it bears on this character, and on what has been filled in.
#   offer(viewer, sheet, sent): its choices for this character. The rule still checks what comes back.
#   suggest(viewer, sheet, sent): the same, for a field that takes any text.
#   buttons: each choice is a button that sends the form.
#   selects: a list is filled from this many selects.
#   ticked: False starts a list of characters with nobody chosen.
#   everyone: a list of characters offers the NPCs too, but for those who are in the fight.
#   opponent: in a fight, only the combatants are offered, and the last target is chosen.
#   reshapes: changing it fetches the form again, since other fields depend on it.
#   chips: all its choices are in sight, and these are chosen to begin with.
#   rare: it is folded away.
#   last: it comes after the action's own fields.
#   hidden: the link to the form has filled it in.
#   none: what to call choosing nobody.
#   own_role: beside another character's part in the action, what this sheet's character is.
#   own_chance(actor, **inputs): states the chance without reading the other's sheet, for a petition.
KEEPERS = {"keeper": True}
LAST = {"last": True}
RARE = {"rare": True}
NEVER: dict[str, Any] = {"when": lambda *_: False}
PERCENTILE: dict[str, Any] = {"when": lambda sheet, world, sent: not world.storyteller}


def offer_skills(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {"": ""} | {name: name for name in rollable(sheet, viewer.campaign.world)}


def numbered(low: int, high: int, usual: int | None = None) -> dict[str, Any]:
    """The style of a number that is usually small. REST takes its whole range."""
    offer = {str(number): str(number) for number in range(low, high + 1)}
    return {"offer": lambda *_: offer, "chips": [str(usual)] if usual else []}


def skill_name(**kwargs: Any) -> Any:
    return short_name(style={"offer": offer_skills}, **kwargs)


def a_cause() -> Any:
    return line(help_text="What a keeper writes here, only keepers read.")


def helper(none: str, *, own_role: str = "", **kwargs: Any) -> Any:
    """Another character, who may be left out."""
    return CharacterField(required=False, style={"none": none, "own_role": own_role}, **kwargs)


class Reference(serializers.IntegerField):
    """An id, looked up with the viewer's eyes: what is hidden does not exist."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        number = super().run_validation(data)
        found = self.find(self.context["action"], number) if 0 < number <= LARGEST_ID else None
        if found is None:
            raise serializers.ValidationError("That is not at this table. It may have been deleted.")
        return found

    def find(self, context: ActionContext, number: int) -> Any:
        raise NotImplementedError


class CharacterField(Reference):
    """Brings the character into the event."""

    def find(self, context: ActionContext, number: int) -> Actor | None:
        seat = context.viewer.roster.get(number)
        if not seat or not context.authority.sees(seat):
            return None
        if seat.status == Seat.Status.DEAD and (context.authority.controls(seat) or seat.kind == Seat.Kind.PC):
            raise serializers.ValidationError(f"{seat} is dead.")
        return context.actor(seat)


class EventField(Reference):
    def find(self, context: ActionContext, number: int) -> Event | None:
        event = context.viewer.roster.event(number)
        return event if event and Entry(context.authority, event).open else None


def fetch_together(context: ActionContext, sent: list[Any]) -> None:
    """The characters among unchecked values. In one query, since other tables are waiting."""
    ids = [int(each) for each in sent if re.fullmatch(r"[0-9]{1,18}", str(each))]
    if size_limits.too_large(context.campaign.seats.filter(pk__in=ids)):
        raise serializers.ValidationError([f"{size_limits.TOO_LARGE} Choose fewer at a time."])
    context.viewer.roster.fetch(ids)


class CharactersField(serializers.ListField):
    child = CharacterField()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_empty=False, max_length=100, **kwargs)

    def to_internal_value(self, data: Any) -> list[Actor]:
        fetch_together(self.context["action"], data if isinstance(data, list) else [])
        return list({actor.id: actor for actor in super().to_internal_value(data)}.values())
