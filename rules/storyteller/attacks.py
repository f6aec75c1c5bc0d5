"""An attack with a weapon: the pool to hit, any dodge, the damage dice and the soak (W21, W22)."""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core import turns
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, Weapon, plain
from rules.core.world import World
from rules.storyteller import pools, rolls
from rules.storyteller.results import Strike

BARE_HANDS = Weapon("Bare hands", skill="Brawl", damage="Strength", harm="bashing")
MOST_DAMAGE_DICE = 50
GUN = re.compile(r"(?i)\b(?:(?:hand|shot)?gun|pistol|revolver|rifle)$")
PLAIN_GUNS_DICE = 4


def carried(sheet: Sheet) -> list[Weapon]:
    return [*sheet.weapons.values(), BARE_HANDS]


def _is_gun(weapon: Weapon) -> bool:
    """A weapon that was only named has no figures to tell by (W22)."""
    return weapon.is_firearm or bool(GUN.search(weapon.name))


def ability_for(sheet: Sheet, weapon: Weapon, world: World) -> str:
    """Its own if the sheet has that, and otherwise the usual one for its kind. Empty if the sheet has neither."""
    usual = "Firearms" if weapon.holds or _is_gun(weapon) else "Athletics" if weapon.range else "Melee"
    known = pools.traits(sheet)
    names = (weapon.skill, *map(world.rulebook.present_name, (weapon.skill, usual)))
    return next((known[name].name for name in map(plain, names) if name in known), "")


def damage_dice(sheet: Sheet, weapon: Weapon, world: World) -> int:
    """A damage that is written in percentile dice, or not written at all, is converted (W22)."""
    written = Formula.parse(weapon.damage.partition("/")[0], figures=True)
    formula = written.filled(partial(world.ruleset.figure, sheet, world))
    if not formula.has_dice and weapon.damage != "0":
        return max(0, min(formula.greatest, MOST_DAMAGE_DICE))
    if _is_gun(weapon):
        return max(1, min(formula.greatest // 2, 8)) if formula.has_dice else PLAIN_GUNS_DICE
    return sheet.attributes["strength"] + max(0, min(formula.greatest // 3, 8))


def attack(
    actor: Actor,
    *,
    weapon: str,
    target: Actor | None = None,
    dodges: bool = False,
    armour: int = 0,
    tough: bool = False,
    **roll: Any,
) -> None:
    used = next((each for each in carried(actor.sheet) if plain(each.name) == plain(weapon)), None)
    if not used:
        raise Refusal(f"There is no weapon called “{weapon}” on this sheet.", "weapon")
    if target is actor:
        raise Refusal("It takes two to fight.", "target")
    if dodges and not target:
        raise Refusal("Name the target who dodges.", "target")
    dodging = "Dexterity", actor.world.rulebook.present_name("Dodge")
    dodge = rolls.resisting_pool(target, dodging, pools.USUAL) if target and dodges else None
    dice = damage_dice(actor.sheet, used, actor.world)
    _use_a_round(actor, used)
    _use_the_turn(actor)
    if target:
        actor.say("strike.at", "table", target=target.known_as)
    actor.say("strike.die" if dice == 1 else "strike.dice", weapon=used.name, dice=dice, kind=used.harm)
    actor.report(Strike(used.name, target.known_as if target else None, dealt=0))

    roll.setdefault("difficulty", used.difficulty)
    ability = ability_for(actor.sheet, used, actor.world)
    hits = rolls.pool_roll(actor, attribute="Dexterity", ability=ability, **roll).successes
    if hits and target and dodge and (hits := max(0, hits - pools.attempt(target, dodge).successes)) == 0:
        target.say("strike.dodged", "table")
    if not hits:
        return
    damage = pools.plain_pool("Damage", dice).plus("further successes", hits - 1)
    _, (dealt, _) = pools.throw(actor, damage, is_amount=True)
    actor.say("strike.dealt", levels=dealt, kind=used.harm)
    actor.report(Strike(dealt=dealt))
    if target:
        rolls.soak(target, dealt, kind=used.harm, armour=armour, tough=tough)


def _use_the_turn(actor: Actor) -> None:
    """A further action is not refused: a Storyteller may allow a split pool, or Celerity (W17)."""
    if pending := turns.left(actor):
        turns.use(actor, *pending)


def _use_a_round(actor: Actor, weapon: Weapon) -> None:
    if not weapon.holds:
        return
    if not weapon.loaded:
        raise Refusal(f"{weapon.name} is empty. Reload it first.", "weapon")
    fired = replace(weapon, loaded=weapon.loaded - 1)
    actor.change(weapons={key: fired if row is weapon else row for key, row in actor.sheet.weapons.items()})
    actor.say("attack.fired", weapon=weapon.name, left=fired.loaded)


def reload(actor: Actor, *, weapon: str) -> None:
    rows = actor.sheet.weapons
    key = next((key for key, row in rows.items() if plain(row.name) == plain(weapon) and row.loaded < row.holds), None)
    if not key:
        raise Refusal(f"There is no “{weapon}” on this sheet that needs reloading.", "weapon")
    actor.change(weapons=rows | {key: replace(rows[key], loaded=rows[key].holds)})
    _use_the_turn(actor)
    actor.say("attack.reloaded", weapon=rows[key].name, loaded=rows[key].holds)
