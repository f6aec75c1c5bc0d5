"""Development and rehabilitation."""

from rest_framework.serializers import ListField

from campaigns.actions.builders import played
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, Needs, OnPage
from campaigns.engine.style import styled
from rules.percentile.skills import development
from sheets.fields import MOST_ROWS, short_name

REHABILITATE = Action(
    "rehabilitate",
    "A month of rehabilitation",
    played(development.rehabilitate),
    who=Who.PLAYER,
    needs=Needs(when=development.can_rehabilitate),
    page=OnPage(menu="care", order=370),
    log=InLog("care"),
    part_of="braincase",
    rule="skills.md#braincase",
    says="{who} spends a month learning to use the new body.",
    help="One chance to improve Braincase, while it is under 50.",
)


class DevelopInputs(Inputs):
    without = ListField(
        child=short_name(),
        required=False,
        max_length=MOST_ROWS,
        label="Strike any tick that was not earned",
        style=styled(choices=lambda viewer, sheet, sent: development.ticked(sheet)),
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
