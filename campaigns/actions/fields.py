"""Inputs that name something at the table. They find it with the viewer's eyes: what is hidden does not exist."""

from typing import Any

from rest_framework import serializers

from campaigns.log import Entry
from campaigns.models import Event
from campaigns.turn import Turn
from rules.play import Actor

LARGEST_ID = 2**63 - 1


class SkillField(serializers.CharField):
    """The name of anything that a character can roll. The rule looks it up; a form offers the sheet's own."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=100, **kwargs)


class Reference(serializers.IntegerField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        number = super().run_validation(data)
        found = self.find(self.context["turn"], number) if 0 < number <= LARGEST_ID else None
        if found is None:
            raise serializers.ValidationError(f"There is nothing with the id {number} in this campaign.")
        return found

    def find(self, turn: Turn, number: int) -> Any:
        raise NotImplementedError


class CharacterField(Reference):
    """Brings the character into the event."""

    def find(self, turn: Turn, number: int) -> Actor | None:
        seat = turn.viewer.roster.get(number)
        return turn.actor(seat) if seat and turn.viewer.sees(seat) else None


class EventField(Reference):
    def find(self, turn: Turn, number: int) -> Event | None:
        event = turn.campaign.events.filter(pk=number).first()
        return event if event and Entry(turn.viewer, event).visible else None


class CharactersField(serializers.ListField):
    child = CharacterField()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_empty=False, max_length=100, **kwargs)

    def to_internal_value(self, data: Any) -> list[Actor]:
        return list({actor.id: actor for actor in super().to_internal_value(data)}.values())
