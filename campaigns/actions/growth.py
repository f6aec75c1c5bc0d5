"""Development, rehabilitation, and the end of a game session."""

from collections import defaultdict

from rest_framework.serializers import ListField, RegexField

from campaigns.action import Action, Inputs, PercentileAction, Who, played
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.refusal import Refusal
from rules.sanity import shifts
from rules.skills import development
from sheets.fields import MOST_ROWS, flag, short_name

REHABILITATE = PercentileAction(
    "rehabilitate",
    "A month of rehabilitation",
    played(development.rehabilitate),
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


def party_ticks(viewer: Viewer, *_: object) -> dict[str, str]:
    party = [seat for seat in viewer.roster.party if seat.in_play]
    return {
        f"{seat.pk}:{key}": f"{seat}: {name}" for seat in party for key, name in development.ticked(seat.sheet).items()
    }


class EndSessionInputs(Inputs):
    keep_ticks = flag(label="No development yet: keep the ticks")
    without = ListField(
        child=RegexField(r"^\d{1,18}:.+", max_length=130, help_text="A character's id, a colon, and a skill."),
        required=False,
        max_length=1000,
        label="Strike any tick that was not earned",
        style={"offer": party_ticks},
    )


def end_session(turn: Turn, *, keep_ticks: bool = False, without: list[str] | None = None) -> None:
    party = [seat for seat in turn.viewer.roster.party if seat.in_play]
    struck = defaultdict(list)
    for tick in without or []:
        seat_id, _, skill = tick.partition(":")
        struck[int(seat_id)].append(skill)
    if not struck.keys() <= {seat.pk for seat in party if development.ticked(seat.sheet)}:
        raise Refusal("Only a ticked skill of a character in play can be struck.", "without")
    turn.play.announce("table.session", number=turn.campaign.session)
    turn.set(turn.campaign, session=turn.campaign.session + 1)
    for actor in map(turn.actor, party):
        if development.ticked(actor.sheet) and not keep_ticks:
            development.develop(actor, without=struck[actor.id])
        shifts.correct_order(actor)


END_SESSION = Action(
    "end-session",
    "End the session",
    end_session,
    EndSessionInputs,
    on_character=False,
    who=Who.KEEPER,
    rule="skills.md#development",
    help="The party's ticked skills may improve, and Order comes down to its maximum.",
)
