"""Starting and ending a game session, and how it is remembered."""

from collections import defaultdict
from typing import Any

from rest_framework.serializers import ListField, ListSerializer, RegexField

from campaigns.actions.builders import keepers_action
from campaigns.actions.common.clock import begin_a_scene, jump
from campaigns.actions.fields import LARGEST_ID, numbered
from campaigns.engine import size_limits
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Unchanged
from campaigns.log import game_sessions, periods, stress
from campaigns.models import Event, Seat
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.world import World
from rules.percentile.sanity import shifts
from rules.percentile.skills import development
from sheets.fields import FormulaField, Strict, choice, flag, number, prose, short_name


class StartInputs(Inputs):
    length = number(0, 999, label="Game time since the last one", style=styled(placeholder="0"))
    unit = choice(["days", "hours", "weeks"])


def start_session(context: ActionContext, *, length: int = 0, unit: str = "days") -> None:
    if context.campaign.playing:
        raise Refusal("A game session is under way already.")
    context.set(context.campaign, playing=True)
    context.play.announce("table.session_starts", number=context.campaign.session)
    last = context.campaign.session - 1
    if last and game_sessions.public_previously(game_sessions.find(context.campaign, last)).strip():
        context.play.result["previously"] = last
    if length:
        begin_a_scene(context)
        jump(context, length * clock.UNITS[unit])


START_SESSION = keepers_action(
    "start-session",
    "Start a session",
    start_session,
    StartInputs,
    page=OnPage(in_palette=True, order=650),
    log=InLog("time", link="previously"),
    says="You begin the session for everyone.",
    help="This moves the clock, and shows any “Previously”. For healing and therapy in between, use Downtime first.",
)


class EditSessionInputs(Inputs):
    session = number(1, 2**30, required=True, help_text="Its number.")
    title = short_name(allow_blank=True)
    previously = prose(help_text="Markdown: what happened in it. Shown when the next session starts.")


def edit_session(context: ActionContext, *, session: int, **fields: str) -> None:
    if session > context.campaign.session:
        raise Refusal(f"There is no game session {session} yet.", "session")
    written, _ = context.campaign.game_sessions.get_or_create(number=session)
    if all(getattr(written, key) == value for key, value in fields.items()):
        raise Unchanged
    context.set(written, **fields)
    context.play.announce("table.session_written", number=session)
    context.play.result["session"] = session


EDIT_SESSION = keepers_action(
    "edit-session",
    "Recap",
    edit_session,
    EditSessionInputs,
    is_edit=True,
    audience=Event.Audience.KEEPERS,
    log=InLog("journal"),
    says="You change how a session is remembered.",
    help="Change a game session's title, or its “Previously”.",
)


def whole_party(context: ActionContext) -> list[Seat]:
    seats = context.campaign.seats.filter(kind=Seat.Kind.PC, status=Seat.Status.ACTIVE, in_play=True, deleted=False)
    if size_limits.too_large(seats):
        raise Refusal(f"{size_limits.TOO_LARGE} Archive some of the party for now, or shorten their sheets.")
    return context.viewer.roster.in_play


def party_ticks(viewer: Viewer, *_: object) -> dict[str, str]:
    ticks = ((seat, development.ticked(seat.sheet)) for seat in viewer.roster.in_play)
    return {f"{seat.pk}:{key}": f"{seat}: {name}" for seat, ticked in ticks for key, name in ticked.items()}


def offer_stressed(viewer: Viewer, *_: object) -> dict[str, str]:
    return {str(seat.pk): f"{seat} {why}" for seat, why in stress.reasons(viewer).items()}


WITH_EXPERIENCE = styled(shown_if=lambda sheet, world, sent: world.ruleset.has_experience)


class BonusInputs(Strict):
    character = number(1, LARGEST_ID, required=True)
    points = number(0, 99)


class EndInputs(Inputs):
    experience = number(
        0,
        99,
        label="Experience for each",
        help_text="A chronicle usually gives 1 to 5.",
        style=WITH_EXPERIENCE | numbered(0, 5, usual=1),
    )
    bonus: Any = ListSerializer(
        child=BonusInputs(),
        required=False,
        max_length=1000,
        style=WITH_EXPERIENCE,
        help_text="More experience, for some.",
    )
    reward = FormulaField(
        required=False, label="Sanity that each regains", style=styled(placeholder="1D6, or leave it empty")
    )
    keep_ticks = flag(
        label="No development yet: keep the ticks",
        style=styled(shown_if=lambda sheet, world, sent: world.ruleset.has_ticks),
    )
    without = ListField(
        child=RegexField(r"^\d{1,18}:.+", max_length=130, help_text="A character's id, a colon, and a skill."),
        required=False,
        max_length=1000,
        label="Strike any tick that was not earned",
        style=styled(choices=party_ticks),
    )
    stressed = ListField(
        child=number(1, LARGEST_ID),
        required=False,
        max_length=1000,
        label="Lower Order by 1, for stress and violence",
        style=styled(choices=offer_stressed, shown_if=lambda sheet, world, sent: stress.is_played(world)),
    )


def _awards(world: World, party: list[Seat], experience: int, bonus: list[dict[str, int]]) -> dict[int, int]:
    """The experience for each character."""
    if (experience or bonus) and not world.ruleset.has_experience:
        raise Refusal("These rules have no experience points.", "experience")
    awards = {seat.pk: experience for seat in party}
    for row in bonus:
        if row["character"] not in awards:
            raise Refusal("Only a character in play gets experience.", "bonus")
        awards[row["character"]] += row.get("points", 0)
    return awards


def end_session(
    context: ActionContext,
    *,
    reward: Formula | None = None,
    keep_ticks: bool = False,
    without: list[str] | None = None,
    stressed: list[int] | None = None,
    experience: int = 0,
    bonus: list[dict[str, int]] | None = None,
) -> None:
    campaign, party, world = context.campaign, whole_party(context), context.play.world
    if campaign.session > 1 and not campaign.playing and not periods.play_in(campaign, campaign.session).exists():
        raise Refusal(f"Game session {campaign.session - 1} has ended already, and the next has not begun.")
    struck = defaultdict(list)
    for tick in without or []:
        seat_id, _, skill = tick.partition(":")
        struck[int(seat_id)].append(skill)
    if not struck.keys() <= {seat.pk for seat in party if development.ticked(seat.sheet)}:
        raise Refusal("Only a ticked skill of a character in play can be struck.", "without")
    if stressed and not set(stressed) <= {seat.pk for seat in stress.reasons(context.viewer)}:
        raise Refusal("That takes three sessions running with a fight, or a fifth of SAN lost.", "stressed")
    awards = _awards(world, party, experience, bonus or [])
    context.play.announce("table.session", number=campaign.session)
    context.play.result["session"] = campaign.session
    context.set(campaign, session=campaign.session + 1, playing=False)
    begin_a_scene(context)
    for actor in map(context.actor, party):
        world.ruleset.end_session(actor, reward=reward, keep_ticks=keep_ticks, struck=struck[actor.id])
        if actor.id in (stressed or []):
            shifts.wear_down(actor)
        if awards[actor.id]:
            world.ruleset.award(actor, awards[actor.id])


END_SESSION = Action(
    "end-session",
    "End the session",
    end_session,
    EndInputs,
    on_character=False,
    who=Who.KEEPER,
    page=OnPage(
        in_palette=True,
        order=660,
        leads_to=lambda viewer, event: ("recap", [event.campaign_id, event.details.result["session"]]),
    ),
    log=InLog("time", overrulable=False),
    rule="skills.md#development",
    says="You end the session for everyone.",
    help="Settles what is due between sessions, gives any reward, and opens the recap.",
)
