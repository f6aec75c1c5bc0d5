"""What the keeper's table draws of the entry that is pinned to it."""

from typing import NamedTuple

from campaigns.journal import clues, due, links, scenes
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Context, dotted
from endtimes.web.prose.markdown import illustrated, secrets_warning
from endtimes.web.prose.task_lists import tickable
from endtimes.web.rulesets import pages_of
from sheets.fields import Json

REGIONS = ("scene/text", "scene/here", "scene/clues", "scene/coming")


class Present(NamedTuple):
    """An NPC that the scene links to."""

    c: Json
    about: str


def _present(viewer: Viewer, seat: Seat) -> Present:
    c, sheet = viewer.character(seat, brief=True), seat.sheet
    ruleset, world = pages_of(viewer.campaign), viewer.campaign.world
    figures = ruleset.roster_figures(c) if ruleset.has_body(sheet, world) else []
    vitals = [f"{each.label} {each.value}" for each in figures if each.leads and each.value is not None]
    fate = "" if seat.status == Seat.Status.ACTIVE else seat.status.capitalize()
    return Present(c, dotted(fate, sheet.occupation, *vitals[-1:], sheet.san_loss))


def context(viewer: Viewer) -> Context:
    scene = scenes.pinned(viewer)
    leading = links.targets_of(viewer, scene) if scene else {}
    return {
        "scene": scene,
        "scene_html": tickable(illustrated(viewer, scene, leading), scene.text) if scene else "",
        "scene_warning": secrets_warning(viewer, scene) if scene else "",
        "here": [_present(viewer, seat) for seat in scenes.npcs_among(viewer, leading)],
        "clues": clues.among(viewer, (to.id for to in leading.values() if to.type == "entry")),
        "handouts": scenes.handouts_among(leading),
        "coming": due.coming(viewer),
    }
