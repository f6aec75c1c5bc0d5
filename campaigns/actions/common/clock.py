"""The game clock and the scene. Sheets hold absolute times, so moving the clock on writes to none of them."""

from datetime import datetime
from typing import Any

from rest_framework.exceptions import ValidationError

from campaigns.actions.builders import keepers_action
from campaigns.actions.common.settings import GameTimeField
from campaigns.actions.fields import CharactersField
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.journal import due
from rules.core import clock
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.percentile.sanity import shifts
from sheets.fields import number
from sheets.representation import game_time

MOST_MINUTES = 100 * 366 * 24 * 60
LONGEST_SCENE = 8 * clock.HOUR  # to move the clock this far ends the scene


def let_pass(context: ActionContext, seconds: int, *, quietly: bool = False) -> None:
    time = clock.later(context.campaign.clock, seconds)
    context.set(context.campaign, clock=time)
    if not quietly:
        context.play.announce("table.clock", time=clock.written(time))
    context.play.result["clock"] = game_time(time)


def begin_a_scene(context: ActionContext) -> None:
    context.set(context.campaign, scene=context.campaign.seq + 1)


def pause(context: ActionContext, rest: dict[str, Any] | None) -> None:
    """Keep what is left of a jump for `go-on`. Any jump takes the place of one that was waiting."""
    context.set(context.campaign, paused=context.campaign.seq + 1 if rest else None)
    if rest:
        context.play.result["stopped"] = rest


def jump(context: ActionContext, seconds: int, *, ends_scene: bool = False) -> bool:
    """Move the clock on, but not past an entry that falls due. Gives whether it got all the way."""
    now = context.campaign.clock
    until = clock.later(now, seconds)
    stop = due.first_by(context.campaign, until)
    passing = seconds if stop is None else stop - now
    ends_scene, arrives = ends_scene or seconds >= LONGEST_SCENE, passing == seconds
    let_pass(context, passing)
    pause(context, None if arrives else {"until": game_time(until), "ends_scene": ends_scene})
    if passing >= LONGEST_SCENE or (arrives and ends_scene):
        begin_a_scene(context)
    return arrives


class AdvanceInputs(Inputs):
    minutes = number(1, MOST_MINUTES)
    until = GameTimeField(required=False, label="Or until")

    def validate(self, inputs: dict[str, Any]) -> dict[str, Any]:
        if ("minutes" in inputs) == ("until" in inputs):
            raise ValidationError({"minutes": ["Give either the minutes, or the time to go on until."]})
        return inputs


def advance(context: ActionContext, *, minutes: int = 0, until: datetime | None = None) -> None:
    seconds = clock.from_date(until) - context.campaign.clock if until else minutes * clock.MINUTE
    if seconds <= 0:
        raise Refusal("That time has come already. The clock is put back in Settings.", "until")
    jump(context, seconds)
    context.play.result["due"] = []  # `due.follow` fills it in


def next_morning(context: ActionContext) -> None:
    if not jump(context, clock.until_morning(context.campaign.clock), ends_scene=True):
        context.logged_as = ADVANCE_CLOCK  # "Next morning" at 02:00 would tell the players that something is up


class EndSceneInputs(Inputs):
    minutes = number(0, MOST_MINUTES, help_text="Game time that passes before the next scene.")
    characters = CharactersField(
        required=False, label="Only for these, if the party is split", style=styled(starts_ticked=False)
    )


def end_scene(context: ActionContext, *, minutes: int = 0, characters: list[Actor] | None = None) -> None:
    if characters:
        context.play.announce("table.scene_for_some")
        for actor in characters:
            shifts.leave_scene(actor)
    else:
        begin_a_scene(context)
        context.play.announce("table.scene")
    if minutes:
        jump(context, minutes * clock.MINUTE)


ADVANCE_CLOCK = keepers_action(
    "advance-clock",
    "Time passes",
    advance,
    AdvanceInputs,
    page=OnPage(in_palette=True, order=620),
    log=InLog("time"),
    says="You move the clock on for the whole table.",
    help="Move the game clock on. It stops for a journal entry that falls due.",
)
NEXT_MORNING = keepers_action(
    "next-morning",
    "Next morning",
    next_morning,
    page=OnPage(in_palette=True, order=630),
    log=InLog("time"),
    says="You move the whole table on to the next morning.",
    help="Move the game clock on to 08:00.",
)
END_SCENE = keepers_action(
    "end-scene",
    "End scene",
    end_scene,
    EndSceneInputs,
    page=OnPage(in_palette=True, order=640),
    log=InLog("time", in_session=True),
    says="You end the scene for everyone.",
    help="Whatever lasts for a scene ends with it.",
)
