"""Attacking with a weapon."""

from campaigns.actions.builders import played
from campaigns.actions.dot_sanity.pools import PoolInputs
from campaigns.actions.fields import KEEPERS, RARE, CharacterField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Moment, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from rules.core.sheet import plain
from rules.storyteller import attacks
from sheets.fields import flag, number, short_name


class WeaponChoice(Inputs):
    weapon = short_name(
        required=True,
        style=styled(
            choices=lambda viewer, sheet, sent: {it.name: it.name for it in attacks.carried(sheet)},
            refreshes_form=True,
        ),
    )


class WeaponAttackInputs(WeaponChoice, PoolInputs):
    attribute = ability = pool = None
    target = CharacterField(required=False, style=styled(nobody_label="Nobody: just roll"))
    difficulty = number(2, 20, help_text="If it is not the weapon's own.", style=RARE)
    dodges = flag(label="The target dodges", style=KEEPERS)
    armour = number(0, 20, label="The target's armour", help_text="Dice that soak any kind.", style=KEEPERS | RARE)
    tough = flag(label="The target is not mortal: Stamina soaks any kind", style=KEEPERS | RARE)


def had_the_weapon(moment: Moment) -> bool:
    name = plain(moment.event.details.inputs["weapon"])
    return any(plain(it.name) == name and (it.loaded > 0 or not it.holds) for it in attacks.carried(moment.subject))


WEAPON_ATTACK = Action(
    "weapon-attack",
    "Attack",
    played(attacks.attack),
    WeaponAttackInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action", premise=had_the_weapon),
    roll=Rolling(odds=True),
    page=OnPage(in_palette=True, order=505),
    log=InLog("combat", steps_open=False),
    rule="storyteller.md#weapons",
    says="{who} attacks {target|someone} with {weapon|a weapon}.",
    help="Rolls to hit, then the damage, then the target's soak.",
)
RELOAD_WEAPON = Action(
    "reload-weapon",
    "Reload",
    played(attacks.reload),
    WeaponChoice,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    roll=NO_ROLL,
    log=InLog("combat"),
    rule="storyteller.md#weapons",
    says="{who} reloads {weapon|a gun}.",
    help="Fills it.",
)
