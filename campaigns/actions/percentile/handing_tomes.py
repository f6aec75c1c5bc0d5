"""Putting a copy of one of the rulebook's tomes into a character's hands."""

from typing import Any

from campaigns.actions.builders import played
from campaigns.actions.fields import TomeField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, OnPage
from campaigns.engine.style import styled
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from rules.percentile.sanity import tomes


def _all_tomes(viewer: Viewer, sheet: Sheet, sent: Any) -> dict[str, str]:
    return {tome.name: tome.name for tome in viewer.campaign.world.rulebook.tomes.values()}


class HandTomeInputs(Inputs):
    tome = TomeField(style=styled(choices=_all_tomes))


HAND_TOME = Action(
    "hand-tome",
    "Hand over a tome",
    played(tomes.receive),
    HandTomeInputs,
    who=Who.KEEPER,
    audience=Event.Audience.PRIVATE,
    roll=NO_ROLL,
    page=OnPage(menu="keeper", order=485, offered_if=lambda sheet, world: bool(world.rulebook.tomes)),
    log=InLog("edits"),
    rule="magic.md#tomes",
    says="You put {tome|a tome} into the hands of {who}.",
    help="A copy joins this character's gear. Its player can then look it up, study it and give it on.",
)
