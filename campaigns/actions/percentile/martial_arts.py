"""The Extras of martial arts that are not part of an attack."""

from collections.abc import Mapping
from typing import Any

from campaigns.actions.builders import played
from campaigns.actions.common.characters import PRIVATE
from campaigns.actions.fields import CharacterField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from rules.percentile.combat import extras, styles, weapons
from sheets.fields import choice, line, short_name

EXTRAS = "martial-arts.md#extras"


def offer_styles(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    unspent = {
        sheet.skills[key].name: left for key, left in styles.unspent(sheet, viewer.campaign.world).items() if left > 0
    }
    return {name: f"{name}: {left} to spend" for name, left in unspent.items()}


def offer_attacks(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    return {weapon.name: weapon.name for weapon in weapons.carried(sheet, viewer.campaign.world) if not weapon.range}


def for_extra(*names: str) -> dict[str, Any]:
    return styled(shown_if=lambda sheet, world, sent: sent.get("extra") in names)


class BuyInputs(Inputs):
    extra = choice({name: name for name in styles.EXTRAS}, required=True, style=styled(refreshes_form=True))
    skill = short_name(label="Style", style=styled(choices=offer_styles))
    characteristic = choice({key: key.upper() for key in extras.TRAINED}, style=for_extra("Training"))
    attack = short_name(style=for_extra(*extras.WITH_A_MOVE) | styled(choices=offer_attacks))
    move = line(label="What it is called", style=for_extra(*extras.WITH_A_MOVE) | styled(placeholder="Throat strike"))


BUY_EXTRA = Action(
    "buy-extra",
    "Buy an Extra",
    played(extras.buy),
    BuyInputs,
    who=Who.PLAYER,
    audience=PRIVATE,
    needs=Needs(when=extras.can_buy),
    log=InLog("growth"),
    part_of="martial-arts",
    rule=EXTRAS,
    says="{who} learns {extra|an Extra}.",
    help="A style of 25 or more has one Extra for each full 10.",
)


class ForgetInputs(Inputs):
    extra = short_name(required=True, style=styled(hidden=True), help_text="Its id.")


FORGET_EXTRA = Action(
    "forget-extra",
    "Remove an Extra",
    played(extras.forget),
    ForgetInputs,
    who=Who.KEEPER,
    audience=PRIVATE,
    roll=NO_ROLL,
    log=InLog("growth"),
    says="{who} loses an Extra.",
    help="It frees the point. What the Extra has raised stays raised.",
)


class IntimidateInputs(Inputs):
    target = CharacterField(style=styled(opponents_only=True))


INTIMIDATE = Action(
    "intimidate",
    "Intimidate",
    played(extras.intimidate),
    IntimidateInputs,
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: bool(styles.known(sheet, world, "Intimidate")), effort="action"),
    page=OnPage(menu="arts", order=240, on_fight_card=True),
    log=InLog("combat"),
    part_of="martial-arts",
    rule=EXTRAS,
    says="{who} tries to cow {target|an opponent}.",
    help=styles.EXTRAS["Intimidate"],
)
NO_MIND = Action(
    "no-mind",
    "No Mind",
    played(extras.no_mind),
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: bool(extras.calming(sheet, world)), effort="action"),
    roll=Rolling(odds=True),
    page=OnPage(menu="arts", order=250, on_fight_card=True),
    log=InLog("combat"),
    part_of="no-mind",
    rule="martial-arts.md#no-mind",
    says="{who} reaches for the calm of No Mind.",
    help=styles.EXTRAS["No Mind"],
)
