"""Attacking, and the choices that its form offers for each weapon."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.actions.fields import CharacterField, numbered
from campaigns.actions.percentile import defending
from campaigns.actions.percentile.checks import Circumstances
from campaigns.actions.percentile.fights import offer_weapons
from campaigns.engine.action import Action, Who
from campaigns.engine.action_parts import InLog, Moment, Needs, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.visibility.viewer import Viewer
from rules.core import effects
from rules.core.play import Actor
from rules.core.results import find_or_blank
from rules.core.sheet import Sheet, Weapon
from rules.core.world import World
from rules.percentile.combat import attacks, bursts, exchange, styles, weapons
from rules.percentile.results import Attack
from sheets.fields import Json, choice, flag, number, short_name


def chosen_weapon(sheet: Sheet, sent: Mapping[str, Any], world: World) -> Weapon:
    return weapons.named(sheet, sent.get("weapon", ""), world) or next(iter(weapons.carried(sheet, world)), Weapon(""))


def for_weapon(applies: Callable[[Weapon], Any]) -> dict[str, Any]:
    return styled(shown_if=lambda sheet, world, sent: applies(chosen_weapon(sheet, sent, world)))


def offer_ranges(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    weapon = chosen_weapon(sheet, sent, viewer.campaign.world)
    bands, close = weapons.ranges(weapon.range), attacks.point_blank(sheet)
    farther = {bands[-1] * times: share for times, share in [(2, "½"), (3, "¼"), (4, "⅛")]}
    return {
        "": f"Up to {bands[0]} yards",
        **({str(close): f"Point-blank, within {close}: ×2"} if weapon.is_firearm else {}),
        **{str(yards): f"Up to {yards} yards" for yards in bands[1:]},
        **{str(yards): f"Up to {yards} yards: ×{share}" for yards, share in farther.items()},
    }


def offer_bursts(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    weapon = chosen_weapon(sheet, sent, viewer.campaign.world)
    most = min(weapon.loaded if weapon.holds else 30, bursts.LONGEST)
    return {"1": "One shot"} | {str(shots): str(shots) for shots in (3, 5, 10, 20, most) if 1 < shots <= most}


def _is_burst(sheet: Sheet, world: World, sent: Mapping[str, Any]) -> bool:
    return chosen_weapon(sheet, sent, world).automatic and sent.get("burst", "1") != "1"


def _can_be_aimed(sheet: Sheet, world: World, sent: Mapping[str, Any]) -> bool:
    return bool(chosen_weapon(sheet, sent, world).range) and not _is_burst(sheet, world, sent)


def offer_strikes(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    most = styles.tries(sheet, viewer.campaign.world, "Double Strike")
    return {"1": "One"} | {str(count): f"{count}, each at 1/{count}" for count in range(2, most + 1)}


class AttackInputs(Circumstances, defending.DefenceInputs):
    lise = None
    weapon = short_name(required=True, style=styled(choices=offer_weapons, refreshes_form=True))
    target = CharacterField(style=styled(opponents_only=True))
    manoeuvre = choice(
        ["strike", "knock-out", "throw", "disarm", "deadly-strike"],
        label="To",
        style=styled(
            refreshes_form=True,
            choices=lambda viewer, sheet, sent: attacks.manoeuvres(
                sheet, viewer.campaign.world, chosen_weapon(sheet, sent, viewer.campaign.world)
            ),
        ),
    )
    aim = choice(
        {"torso": "Torso", "head": "Head ×½", "death": "Death shot ×⅕", "limb": "A limb ×½"},
        style=styled(shown_if=_can_be_aimed, refreshes_form=True),
    )
    limb = choice(
        ["arm", "leg"],
        style=styled(
            shown_if=lambda sheet, world, sent: sent.get("aim") == "limb" and _can_be_aimed(sheet, world, sent)
        ),
    )
    yards = number(
        0, 99_999, label="Range", style=for_weapon(lambda weapon: weapon.range) | styled(choices=offer_ranges)
    )
    strikes = number(
        1,
        9,
        help_text="With Double Strike. Each is an attack of its own, and in a fight the rest take no action.",
        style=styled(
            choices=offer_strikes,
            shown_if=lambda sheet, world, sent: (
                styles.known(sheet, world, "Double Strike") and not chosen_weapon(sheet, sent, world).range
            ),
        ),
    )
    burst = number(
        1,
        bursts.LONGEST,
        help_text="Shots at this target. Each adds 5 to the chance, which can at most double.",
        style=for_weapon(lambda weapon: weapon.automatic) | styled(choices=offer_bursts, refreshes_form=True),
    )
    targets = number(
        1,
        9,
        label="Targets in the sweep",
        help_text="After this burst, attack each of the others. In a fight they take no action.",
        style=numbered(1, 4) | styled(shown_if=_is_burst),
    )
    expected = flag(
        label="They expect it: ×½",
        style=styled(shown_if=lambda sheet, world, sent: sent.get("manoeuvre") == "deadly-strike"),
    )


def attack(context: ActionContext, *, target: Actor, **inputs: Any) -> None:
    attacker = context.actor(context.subject)
    if blow := exchange.attack(attacker, target=target, **inputs):
        fight = context.play.fight
        waiting: Json = {"damage": blow.damage, "kind": blow.kind, "manoeuvre": blow.manoeuvre}
        waiting |= {"more": list(blow.more)} if blow.more else {}
        waiting |= {"attacker": attacker.id, "fight": fight.number, "round": fight.round} | context.secrecy
        seat = context.viewer.roster.seats[target.id]
        context.file(seat, defending.DEFEND.slug, waiting, f"Hit by {attacker.known_as}", for_keeper=False)


def could_attack(moment: Moment) -> bool:
    """The weapon was usable and loaded and, if a grapple dealt damage, the attacker was holding the target."""
    event, inputs = moment.event, moment.event.details.inputs
    weapon = weapons.named(moment.subject, inputs["weapon"], moment.world)
    if not weapon or weapon.dropped or weapon.jammed or (weapon.holds and weapon.loaded < int(inputs.get("burst", 1))):
        return False
    if not (weapons.grapples(weapon, moment.world) and find_or_blank(event.details.parts[0].results, Attack).dealt):
        return True
    hold = effects.find(moment.sheet(int(inputs["target"])), "held", moment.world)
    return bool(hold and hold.amount == event.character_id)


ATTACK = Action(
    "attack",
    "Attack",
    attack,
    AttackInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action", premise=could_attack),
    roll=Rolling(odds=True),
    page=OnPage(in_palette=True, order=210, offered_if=lambda sheet, world: bool(weapons.carried(sheet, world))),
    log=InLog("combat", steps_open=False),
    rule="combat.md#attacks",
    says="{who} attacks {target|someone} with {weapon|a weapon}.",
    help="Dice: the D100, the damage, and then the target's. Unless told, the target does what their stance says.",
)
