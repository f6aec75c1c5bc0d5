"""The sentence that heads an action's dialog: its `says`, filled in from the form as it stands."""

import re

from markupsafe import Markup

from campaigns.engine.action import Action
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.forms import Control

BLANK = re.compile(r"\{(\w+)(?:\|([^{}]+))?\}")


def follows_the_form(action: Action) -> bool:
    return any(name != "who" for name, _ in BLANK.findall(action.says))


def _chosen(control: Control) -> list[str]:
    values = control.values
    if control.kind in ("select", "radios") and control.value not in control.choices:
        values = [] if control.chips and control.required else list(control.choices)[:1]  # as the browser shows it
    if control.kind == "text":
        return [value for value in values if value.strip()]
    return [control.choices.get(value, value) for value in values if value]


def _listed(names: list[str]) -> Markup:
    *others, last = (Markup("<strong>{}</strong>").format(name) for name in names)
    return Markup("{} and {}").format(Markup(", ").join(others), last) if others else last


def sentence(viewer: Viewer, action: Action, seat: Seat | None, controls: dict[str, Control]) -> Markup:
    def filled(name: str, otherwise: str) -> Markup | str:
        names = [str(seat)] if name == "who" else _chosen(controls[name]) if name in controls else []
        return _listed(names) if names else otherwise

    first, *rest = BLANK.split(viewer.campaign.worded(action.says))
    blanks = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return Markup().join(
        [first, *(part for name, otherwise, then in blanks for part in (filled(name, otherwise), then))]
    )
