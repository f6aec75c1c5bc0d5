"""The sentence that heads an action's dialog: its `says`, filled in from the form as it stands."""

import re

from markupsafe import Markup, escape

from campaigns.engine.action import Action
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.dialogs.forms import Control

BLANK = re.compile(r"\{(\w+)(?:\|([^{}]+))?\}")
CLAUSE = re.compile(r"\[([^\[\]]+)\]")
MOST_NAMED = 3  # a sentence that grew with each tick would keep moving the list under it


def follows_the_form(action: Action) -> bool:
    return any(name != "who" for name, _ in BLANK.findall(action.says))


def _chosen(control: Control) -> list[str]:
    """A list's words for each value, without the figure that it may add to a name."""
    words = ((value, control.choices.get(value, value)) for value in control.values if value.strip())
    return [value if said.startswith(f"{value} ") and not value.isdecimal() else said for value, said in words]


def _listed(names: list[str]) -> Markup:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"]
    *others, last = (Markup("<strong>{}</strong>").format(name) for name in names)
    return Markup("{} and {}").format(Markup(", ").join(others), last) if others else last


def sentence(viewer: Viewer, action: Action, seat: Seat | None, controls: dict[str, Control]) -> Markup:
    names = {name: _chosen(control) for name, control in controls.items()} | {"who": [str(seat)]}

    def clause(match: re.Match[str]) -> str:
        return match[1] if all(names.get(name) for name, _ in BLANK.findall(match[1])) else ""

    def blank(match: re.Match[str]) -> str:
        return _listed(names[match[1]]) if names.get(match[1]) else match[2]

    return Markup(BLANK.sub(blank, CLAUSE.sub(clause, escape(viewer.campaign.worded(action.says)))))
