"""Between an action's serializer and an HTML form."""

from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from campaigns.action import MANNER, Action
from campaigns.actions.fields import CharacterField, CharactersField, EventField, SkillField
from campaigns.models import Seat
from campaigns.viewer import Viewer
from endtimes.web.errors import sentences
from rules.skills.chance import rollable

AUDIENCES = {"public": {"secret": False}, "private": {"private": True}, "secret": {"secret": True}}


@dataclass
class Control:
    name: str
    kind: str
    label: str
    help: str
    required: bool
    values: list[str]
    errors: list[str]
    choices: dict[str, str] = field(default_factory=dict)
    attrs: dict[str, Any] = field(default_factory=dict)

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""


def controls(viewer: Viewer, action: Action, seat: Seat | None, sent: QueryDict, errors: Any) -> dict[str, Control]:
    found = {}
    for name, source in action.inputs().fields.items():
        if name in MANNER or (source.style.get("keeper") and not viewer.is_keeper):
            continue
        control = found[name] = Control(
            name,
            "text",
            str(source.label),
            str(source.help_text or ""),
            source.required,
            sent.getlist(name),
            list(sentences(errors.get(name, []))),
            attrs={"placeholder": source.style.get("placeholder")},
        )
        match source:
            case EventField():
                control.kind = "hidden"
            case SkillField() if seat:
                names = rollable(seat.sheet, viewer.campaign.world)
                control.kind, control.choices = "select", {"": ""} | dict(zip(names, names, strict=True))
            case CharactersField():
                party = [each for each in viewer.roster.party if each.sheet.sanity.has_san]
                control.kind, control.choices = "checkboxes", {str(each.pk): str(each) for each in party}
                control.values = control.values if errors else control.values or list(control.choices)
            case CharacterField():
                others = viewer.roster.query().filter(viewer.seen).order_by("-kind", "pk")
                control.kind = "select"
                control.choices = {"": source.style.get("none", "")} | {str(o.pk): str(o) for o in others if o != seat}
            case serializers.BooleanField():
                control.kind = "checkbox"
            case serializers.ChoiceField():
                control.choices = {str(key): str(label) for key, label in source.choices.items()}
                control.kind = "radios" if sum(map(len, control.choices.values())) < 32 else "select"
            case serializers.IntegerField():
                control.kind = "number"
                control.attrs |= {"min": source.min_value, "max": source.max_value}
    return found


def inputs(action: Action, sent: QueryDict) -> dict[str, Any]:
    """A form's values as the action's JSON. A field left empty was not sent."""
    data: dict[str, Any] = dict(AUDIENCES.get(sent.get("audience", ""), {}))
    for name, source in action.inputs._declared_fields.items():
        if isinstance(source, serializers.ListField):
            if values := [value for value in sent.getlist(name) if value]:
                data[name] = values
        elif value := sent.get(name, "").strip():
            data[name] = value
    if action.rolls and "real_dice" in sent:
        data["dice"] = faces(sent)
    return data


def faces(sent: QueryDict) -> list[str]:
    """The faces typed so far, and the newest. A real D10 shows its ten as 0, and a real D100 its hundred as 00."""
    face, sides = sent.get("face", "").strip(), sent.get("sides", "")
    if face and not face.strip("0") and sides in ("10", "100"):
        face = sides
    return [*sent.getlist("dice"), face] if face else sent.getlist("dice")
