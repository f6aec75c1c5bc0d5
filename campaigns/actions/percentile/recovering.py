"""Getting back into a fight: readying a weapon, getting up and breaking free."""

from collections.abc import Callable
from functools import partial

from campaigns.actions.builders import played
from campaigns.actions.percentile.checks import Circumstances
from campaigns.actions.percentile.defending import still_here
from campaigns.actions.percentile.fights import offer_weapons
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from rules.core import effects
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.combat import recovery
from sheets.fields import short_name


class WeaponInputs(Inputs):
    weapon = short_name(required=True, style=styled(choices=offer_weapons))


def under(kind: str) -> Callable[[Sheet, World], bool]:
    return lambda sheet, world: bool(effects.find(sheet, kind, world))


def break_free(context: ActionContext) -> None:
    actor = context.actor(context.subject)
    recovery.break_free(actor, holder=still_here(context, actor.sheet.effects["held"].amount))


weapon_action = partial(
    Action,
    inputs=WeaponInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    log=InLog("combat"),
    rule="combat.md#ammunition-and-malfunctions",
)
READY_WEAPON = weapon_action(
    "ready-weapon",
    "Draw or pick up",
    played(recovery.ready),
    roll=NO_ROLL,
    says="{who} takes {weapon|a weapon} in hand.",
    help="An action. A gun in hand fires in the first phase of later rounds.",
)
RELOAD = weapon_action(
    "reload",
    "Reload",
    played(recovery.reload),
    roll=NO_ROLL,
    says="{who} reloads {weapon|a gun}.",
    help="An action.",
)
CLEAR_JAM = weapon_action(
    "clear-jam",
    "Clear a jam",
    played(recovery.clear_jam),
    roll=Rolling(odds=True),
    says="{who} tries to free {weapon|a jammed gun}.",
    help="An action, and a roll of the gun's skill or Mechanical Repair.",
)
GET_UP = Action(
    "get-up",
    "Get up",
    played(recovery.get_up),
    Circumstances,
    who=Who.PLAYER,
    needs=Needs(when=under("knocked_down"), effort="action"),
    roll=Rolling(odds=True),
    page=OnPage(menu="urgent", order=220, on_fight_card=True),
    log=InLog("combat"),
    rule="martial-arts.md#bars-throws-and-sweeps",
    says="{who} tries to get back up.",
    help="An action, and DEX×5.",
)
BREAK_FREE = Action(
    "break-free",
    "Break free",
    break_free,
    who=Who.PLAYER,
    needs=Needs(when=under("held"), effort="action"),
    page=OnPage(menu="urgent", order=230, on_fight_card=True),
    log=InLog("combat"),
    rule="combat.md#grappling",
    says="{who} struggles against the hold.",
    help="An action, and STR against the holder's.",
)
