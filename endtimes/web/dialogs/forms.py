"""Turning an action's serializer into form controls, and a submitted form back into its inputs."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from campaigns.actions.fields import CharacterField, CharactersField, EventField
from campaigns.engine.action import COMMON_INPUTS, Action
from campaigns.engine.style import style_of
from campaigns.journal import scenes
from campaigns.models import Seat
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from endtimes.web.errors import sentences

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
    chips: bool = False
    rare: bool = False
    reshapes: bool = False
    focused: bool = False
    counterpart: tuple[str, str] | None = None  # the role and name of the sheet's own character

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""


def controls(viewer: Viewer, action: Action, seat: Seat | None, sent: QueryDict, errors: Any) -> dict[str, Control]:
    """The fields that bear on this character, for this viewer. `Style` says how each is drawn."""
    found = {}
    sheet = seat.sheet if seat else None
    for name, source in sorted(action.inputs().fields.items(), key=lambda field: "last" in style_of(field[1])):
        style = style_of(source)
        if name in COMMON_INPUTS or (style.get("keepers_only") and not viewer.is_keeper):
            continue
        if "shown_if" in style and name not in errors and not style["shown_if"](sheet, viewer.campaign.world, sent):
            continue
        label, help_text = (viewer.campaign.worded(str(text or "")) for text in (source.label, source.help_text))
        messages = list(sentences(errors.get(name, [])))
        control = Control(name, "text", label, help_text, source.required, sent.getlist(name), messages)
        control.attrs = {"placeholder": style.get("placeholder")}
        if style.get("hidden") or isinstance(source, serializers.ListSerializer):
            control.kind = "hidden"
        elif "choices" in style:
            _offer(control, source, style["choices"](viewer, sheet, sent))
            if control.kind == "buttons" and control.choices and can_ask(viewer, action, seat):
                control.kind, control.choices = "select", {"": "Nothing"} | control.choices
        else:
            _shape(control, source, viewer, seat, (action.for_one or action).suits)
        if style.get("own_role"):
            control.counterpart = style["own_role"], str(seat)
        if "suggestions" in style:
            control.choices = style["suggestions"](viewer, sheet, sent)
        control.chips, control.rare = "chips" in style, "folded" in style
        control.values = control.values or style.get("chips", [])
        control.reshapes, control.focused = "refreshes_form" in style, sent.get("changed") == name
        starts_on_first = control.reshapes or (control.kind == "select" and not control.chips)
        if starts_on_first and not (control.values and control.value in control.choices):
            control.values = list(control.choices)[:1]
        found[name] = control
    return found


def as_shown(action: Action, controls: dict[str, Control], sent: QueryDict) -> QueryDict:
    """What the rendered form would submit: with its default choices, and without fields that are no longer shown."""
    shown = sent.copy()
    for name in action.inputs.declared().keys() - set(COMMON_INPUTS):
        control = controls.get(name)
        stale = control and control.kind == "select" and control.value not in control.choices
        shown.setlist(name, control.values if control and not stale else [])
    return shown


def can_ask(viewer: Viewer, action: Action, seat: Seat | None) -> bool:
    anothers = seat is not None and seat.player_id not in (None, viewer.member.pk)
    return viewer.is_keeper and action.roll.throws_dice and (anothers or action.for_one is not None)


def _offer(control: Control, source: serializers.Field, choices: dict[str, str]) -> None:
    control.choices = choices
    if selects := style_of(source).get("selects"):
        control.kind, control.values = "selects", [*control.values, *[""] * selects][:selects]
    elif isinstance(source, serializers.ListField):
        control.kind = "checkboxes"
    else:
        control.kind = "buttons" if style_of(source).get("as_buttons") else "select"


def _shape(
    control: Control, source: serializers.Field, viewer: Viewer, seat: Seat | None, applies: Callable[..., bool]
) -> None:
    match source:
        case EventField():
            control.kind = "hidden"
        case CharactersField():
            world, fight = viewer.campaign.world, viewer.campaign.fight
            party = {str(each.pk): str(each) for each in viewer.roster.in_play if applies(each.sheet, world)}
            control.kind, control.choices = "checkboxes", party
            if "with_npcs" in style_of(source):
                control.choices = {key: name for key, name in viewer.names.items() if key not in fight.combatants}
            if not control.values and not control.errors and style_of(source).get("starts_ticked", True):
                control.values = [str(each.pk) for each in viewer.roster.present if str(each.pk) in party]
                if "with_npcs" in style_of(source):
                    control.values += [str(each.pk) for each in scenes.npcs_here(viewer)]
        case CharacterField() if (
            "opponents_only" in style_of(source) and seat and viewer.campaign.fight.combatant(seat.pk)
        ):
            world, last = viewer.campaign.world, viewer.campaign.fight.last_target(seat.pk)
            standing = {each: world.ruleset.can_act(each.sheet, world) for each in tracker.opponents(viewer, seat)}
            control.kind = "select"
            named = {str(each.pk): str(each) + ("" if up else " (down)") for each, up in standing.items()}
            control.choices = {"": ""} | named
            control.values = control.values or [str(each.pk) for each, up in standing.items() if up and each.pk == last]
        case CharacterField():
            others = {key: name for key, name in viewer.names.items() if not seat or key != str(seat.pk)}
            control.kind, control.choices = "select", {"": style_of(source).get("nobody_label", "")} | others
        case serializers.BooleanField():
            control.kind = "checkbox"
        case serializers.ChoiceField():
            control.choices = {str(key): viewer.campaign.worded(str(label)) for key, label in source.choices.items()}
            control.kind = "radios" if sum(map(len, control.choices.values())) < 32 else "select"
        case serializers.DateTimeField():
            control.kind = "datetime-local"
        case serializers.IntegerField():
            control.kind = "number"
            control.attrs |= {"min": source.min_value, "max": source.max_value}


def inputs(action: Action, sent: QueryDict) -> dict[str, Any]:
    """A form's values as the action's JSON. A field left empty was not sent."""
    data: dict[str, Any] = dict(AUDIENCES.get(sent.get("audience", ""), {}))
    if sent.get("audience") == sent.get("usual"):
        data = {}  # still the default, so let the action decide: the other inputs may now call for secrecy
    for name, source in action.inputs.declared().items():
        if isinstance(source, serializers.ListSerializer):
            data[name] = _rows(name, sent)
        elif isinstance(source, serializers.ListField):
            if values := [value for value in sent.getlist(name) if value]:
                data[name] = values
        elif value := sent.get(name, "").strip():
            data[name] = value
    return data | real_dice(sent) if action.rolls and "ask" not in data else data


def _rows(name: str, sent: QueryDict) -> list[dict[str, str]]:
    """Collect a list of rows from form fields named NAME.ROW.COLUMN, such as `name.7.therapy`."""
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for key, value in sent.dict().items():
        match key.split("."):
            case [first, row, column] if first == name and value:
                rows[row][column] = str(value)
    return list(rows.values())


def real_dice(sent: QueryDict) -> dict[str, Any]:
    if "real_dice" not in sent:
        return {}
    return {"dice": faces(sent)} | ({"rest": "roll"} if "rest" in sent else {})


def faces(sent: QueryDict) -> list[str]:
    """The faces typed so far, and the newest. A real D10 shows its ten as 0, and a real D100 its hundred as 00.

    A pool's D10s may come together. Other dice may not: "4 7" could be the two halves of one D100.
    """
    typed, sides = sent.get("face", "").strip(), sent.get("sides", "")
    newest = filter(None, re.split(r"[\s,.]", typed) if sides == "10" else [typed])
    has_a_zero = sides in ("10", "100")
    return [*sent.getlist("dice"), *(sides if has_a_zero and not face.strip("0") else face for face in newest)]


def dice_asked_for(sent: QueryDict) -> int | None:
    return int(count) if re.fullmatch(r"[0-9]{1,3}", count := sent.get("count", "")) else None


def require_no_spare_dice(sent: QueryDict) -> None:
    """They would be taken, unnoticed, for the next roll of the same action, such as its damage."""
    typed, wanted = len(faces(sent)) - len(sent.getlist("dice")), dice_asked_for(sent)
    if wanted and typed > wanted:
        raise serializers.ValidationError({"dice": [f"That is {typed} dice, and this roll takes {wanted}."]})
