"""The game clock and the scene. Sheets hold absolute times, so moving the clock on writes to none of them."""

from campaigns.actions.builders import keepers_action
from campaigns.actions.fields import CharactersField
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from rules.core import clock
from rules.core.play import Actor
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


class AdvanceInputs(Inputs):
    minutes = number(1, MOST_MINUTES, required=True)


def advance(context: ActionContext, *, minutes: int) -> None:
    let_pass(context, minutes * clock.MINUTE)
    if minutes * clock.MINUTE >= LONGEST_SCENE:
        begin_a_scene(context)


def next_morning(context: ActionContext) -> None:
    let_pass(context, clock.until_morning(context.campaign.clock))
    begin_a_scene(context)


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
        advance(context, minutes=minutes)


ADVANCE_CLOCK = keepers_action(
    "advance-clock",
    "Time passes",
    advance,
    AdvanceInputs,
    page=OnPage(in_palette=True, order=620),
    log=InLog("time"),
    help="Move the game clock on.",
)
NEXT_MORNING = keepers_action(
    "next-morning",
    "Next morning",
    next_morning,
    page=OnPage(in_palette=True, order=630),
    log=InLog("time"),
    help="Move the game clock on to 08:00.",
)
END_SCENE = keepers_action(
    "end-scene",
    "End scene",
    end_scene,
    EndSceneInputs,
    page=OnPage(in_palette=True, order=640),
    log=InLog("time", in_session=True),
    help="Whatever lasts for a scene ends with it.",
)
