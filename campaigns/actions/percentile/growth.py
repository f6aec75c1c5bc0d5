"""Development and rehabilitation."""

from typing import Any

from rest_framework.serializers import ListField

from campaigns.actions.builders import played
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from rules.percentile.skills import development
from sheets.fields import MOST_ROWS, short_name

REHABILITATE = Action(
    "rehabilitate",
    "A month of rehabilitation",
    played(development.rehabilitate),
    who=Who.PLAYER,
    needs=Needs(when=development.can_rehabilitate),
    roll=Rolling(odds=development.rehabilitation_odds),
    page=OnPage(menu="care", order=370),
    log=InLog("care"),
    part_of="braincase",
    rule="skills.md#braincase",
    says="{who} spends a month learning to use the new body.",
    help="One chance to improve Braincase, while it is under 50.",
)


def ticks_with_chances(viewer: Viewer, sheet: Sheet, sent: Any) -> dict[str, str]:
    return {
        key: f"{name} · {development.chance_to_improve(sheet, name, viewer.campaign.world)}% to improve"
        for key, name in development.ticked(sheet).items()
    }


class DevelopInputs(Inputs):
    without = ListField(
        child=short_name(),
        required=False,
        max_length=MOST_ROWS,
        label="Strike any tick that was not earned",
        style=styled(choices=ticks_with_chances),
    )


DEVELOP = Action(
    "develop",
    "Development",
    played(development.develop),
    DevelopInputs,
    who=Who.KEEPER,
    needs=Needs(when=lambda sheet, world: bool(development.ticked(sheet))),
    page=OnPage(menu="keeper", order=380),
    log=InLog("growth"),
    rule="skills.md#development",
    says="{who} tries to improve each ticked skill.",
    help="Each ticked skill may improve, and the ticks clear.",
)
