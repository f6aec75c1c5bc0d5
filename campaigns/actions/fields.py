"""Input fields that refer to a character, an event or a tome of the campaign, and shared field styles."""

import re
from typing import Any

from rest_framework import serializers

from campaigns.engine import size_limits
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.log.log_entries import LogEntry
from campaigns.models import Event, Seat
from campaigns.visibility import rulebook
from rules.core.play import Actor
from rules.core.sheet import plain
from sheets.fields import LONGEST_NAME, line

LARGEST_ID = 2**63 - 1


# The styles that many fields share. Combine them with `|`.
KEEPERS = styled(keepers_only=True)
LAST = styled(last=True)
RARE = styled(folded=True)
NEVER = styled(shown_if=lambda *_: False)


def only_with(rule: str) -> dict[str, Any]:
    """The style of a field that belongs to one of the ruleset's optional rules."""
    return styled(shown_if=lambda sheet, world, sent: world.plays(rule))


def numbered(low: int, high: int, usual: int | None = None) -> dict[str, Any]:
    """The style of a number that is usually small. REST takes its whole range."""
    offer = {str(number): str(number) for number in range(low, high + 1)}
    return styled(choices=lambda *_: offer, chips=[str(usual)] if usual else [])


def a_cause() -> Any:
    return line(keeps_secrets=True, help_text="What a keeper writes here, only keepers read.")


def helper(none: str, *, own_role: str = "", **kwargs: Any) -> Any:
    """An optional field for another character. `none` is the label for choosing nobody."""
    return CharacterField(required=False, style=styled(nobody_label=none, own_role=own_role), **kwargs)


class Reference(serializers.IntegerField):
    """An id. One that is hidden from the sender is refused as if it did not exist."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        number = super().run_validation(data)
        if number is None:  # only where null is allowed
            return None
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
        return event if event and LogEntry(context.authority, event).open else None


class TomeField(serializers.CharField):
    """A tome's name, or `tomes/ID`. It gives the id. One that the sender has not met is refused as unknown."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_NAME + 20, **kwargs)

    def run_validation(self, data: Any = serializers.empty) -> str:
        name, context = super().run_validation(data), self.context["action"]
        by_name = context.play.world.rulebook.tome_ids.get(plain(name))
        for id in rulebook.tomes_met(context.authority):
            if id == by_name or name == f"tomes/{id}":
                return id
        if context.authority.is_keeper:
            raise serializers.ValidationError(f"The rulebook has no tome called “{name}”.")
        raise serializers.ValidationError("You have not come across a tome of that name.")


def fetch_together(context: ActionContext, sent: list[Any]) -> None:
    """Fetch the characters that these unvalidated ids name. It takes one query, because the lock is held."""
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
