"""Development and rehabilitation."""

from rest_framework.serializers import ListField

from campaigns.engine.action import Inputs, PercentileAction, Who, played
from rules.percentile.skills import development
from sheets.fields import MOST_ROWS, short_name

REHABILITATE = PercentileAction(
    "rehabilitate",
    "A month of rehabilitation",
    played(development.rehabilitate),
    who=Who.PLAYER,
    when=development.can_rehabilitate,
    menu="care",
    rule="skills.md#braincase",
    help="One chance to improve Braincase, while it is under 50.",
)


class DevelopInputs(Inputs):
    without = ListField(
        child=short_name(),
        required=False,
        max_length=MOST_ROWS,
        label="Strike any tick that was not earned",
        style={"offer": lambda viewer, sheet, sent: development.ticked(sheet)},
    )


DEVELOP = PercentileAction(
    "develop",
    "Development",
    played(development.develop),
    DevelopInputs,
    who=Who.KEEPER,
    when=lambda sheet, world: bool(development.ticked(sheet)),
    menu="keeper",
    rule="skills.md#development",
    help="Each ticked skill may improve, and the ticks clear.",
)
