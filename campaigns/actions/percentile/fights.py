"""What a combatant declares in a fight by phases."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.actions.builders import played
from campaigns.actions.common.fights import THE_ROUND, fight_under_way, tracker_action
from campaigns.actions.fields import KEEPERS, only_with
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Unchanged
from campaigns.visibility import tracker
from campaigns.visibility.viewer import Viewer
from rules.core import turns
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.percentile.combat import order, spending, styles, weapons
from rules.percentile.combat.defences import GUARDS, guards_played
from sheets.fields import choice, flag, number, short_name


class PaceInputs(Inputs):
    quick_thinking = flag(label="Quick thinking counts")


def set_pace(context: ActionContext, *, quick_thinking: bool = False) -> None:
    context.play.fight = replace(fight_under_way(context), quick_thinking=quick_thinking)
    context.play.announce("fight.quick_thinking" if quick_thinking else "fight.no_quick_thinking")


SET_PACE = Action(
    "set-pace",
    "Quick thinking",
    set_pace,
    PaceInputs,
    on_character=False,
    who=Who.KEEPER,
    roll=NO_ROLL,
    log=InLog("combat"),
    rule=THE_ROUND,
    part_of="traits",
    says="You say whether quick thinking counts in this fight.",
    help="While it counts, whoever is not in Survival acts at half DEX.",
)


def move_up(context: ActionContext) -> None:
    actor = context.actor(context.subject)
    slot = order.movable(actor.id, actor.sheet, turns.require_fight(actor), actor.world)
    if slot and tracker.too_late_for(slot.phase - 1, tracker.places(context.viewer)):
        turns.refuse_unless_keeper(actor, "The earlier phase is over.")
    spending.move_up(actor)


MOVE_UP = tracker_action(
    "move-up",
    "Move up a phase",
    move_up,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    part_of="dex-rule",
    says="{who} hurries to act sooner.",
    help="Act a phase earlier, at 10 less DEX.",
)


class MinorInputs(Inputs):
    cost = number(1, 9, required=True, label="DEX that it costs")


MINOR_ACTION = tracker_action(
    "minor-action",
    "A minor action",
    played(spending.minor_action),
    MinorInputs,
    who=Who.KEEPER,
    needs=Needs(effort="action"),
    part_of="dex-rule",
    says="{who} does something brief.",
    help="Something brief. It takes no turn, and puts further actions back by its cost.",
)


def offer_weapons(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {weapon.name: weapon.name for weapon in weapons.carried(sheet, viewer.campaign.world)}


class StanceInputs(Inputs):
    guard = choice(
        GUARDS,
        label="When hit",
        help_text="ask: each hit waits for a tap, if there is a defence to choose.",
        style=styled(choices=lambda viewer, *_: guards_played(viewer.campaign.world)),
    )
    blocks = number(1, 9, label="Parries a round", help_text="With Double Block.", style=only_with("martial-arts"))
    surge = flag(label="Add Disorder to CON while Imbalanced", style=only_with("traits"))
    surprised = flag(help_text="For this round.")
    ready = short_name(label="In hand as the round began", style=KEEPERS | styled(choices=offer_weapons))


def set_stance(context: ActionContext, *, surprised: bool | None = None, ready: str = "", **stance: Any) -> None:
    actor = context.actor(context.subject)
    if stance.keys() & {"guard", "blocks"}:
        context.require_unhit(actor)  # a parry is declared before the hit (C17)
    if stance.get("blocks", 1) > styles.tries(actor.sheet, actor.world, "Double Block"):
        raise Refusal("That many blocks take more Double Block.", "blocks")
    turns.take_stance(actor, **stance)
    if "guard" in stance:
        actor.say("fight.guard", guard=GUARDS[stance["guard"]].lower())
    if "blocks" in stance:
        actor.say("fight.blocks", blocks=stance["blocks"])
    if "surge" in stance:
        actor.say("fight.surge" if stance["surge"] else "fight.no_surge")
    if surprised is not None:
        spending.set_surprise(actor, surprised)
    if ready:
        name = weapons.require(actor.sheet, ready, context.play.world, "ready").name
        turns.note(actor, holding=name, from_the_start=True)
        actor.say("fight.holding", weapon=name)
    if not actor.play.steps:
        raise Unchanged


SET_STANCE = tracker_action(
    "set-stance",
    "Stance",
    set_stance,
    StanceInputs,
    who=Who.PLAYER,
    says="{who} chooses how to meet the next blows.",
    help="It holds until it is changed.",
)
