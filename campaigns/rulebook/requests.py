"""A request names the skill to roll or the tome to study. When that is renamed, the request follows it."""

from collections.abc import Callable
from typing import Any

from rest_framework.serializers import ChoiceField

from campaigns import actions
from campaigns.models import Campaign, Request
from rules.core.renaming import renamed

SKILL_INPUTS = ("skill", "skills", "opponent_skill", "attribute", "ability", "opponent_attribute", "opponent_ability")
TOME_INPUTS = ("tome",)


def follow(campaign: Campaign, keys: tuple[str, ...], names_for: Callable[[int], dict[str, str]]) -> None:
    """`names_for` gives one character's new names. Closed requests follow too, since an undo can open them again."""
    changed = []
    for request in campaign.requests.all():
        fields = actions.find(request.action, on_character=True).inputs.declared()
        # A fixed choice, such as first aid's skill, keeps the preset's name.
        named = [key for key in keys if key in request.inputs and not isinstance(fields.get(key), ChoiceField)]
        new = {key: _renamed(request.inputs[key], names_for(request.seat_id)) for key in named}
        if request.inputs | new != request.inputs:
            request.inputs |= new
            changed.append(request)
    Request.objects.bulk_update(changed, ["inputs"])


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    return renamed(value, names) if isinstance(value, str) else value
