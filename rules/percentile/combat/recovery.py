"""Actions that put a character back in the fight: readying a weapon, getting up, breaking free and first aid."""

from typing import Any

from msgspec.structs import replace

from rules.core import effects, turns
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sentences import SENTENCES
from rules.percentile import complications, injury
from rules.percentile.combat import spending, weapons
from rules.percentile.combat.contests import contest
from rules.percentile.skills.chance import of_characteristic, of_skill
from rules.percentile.skills.checks import in_the_circumstances
from rules.percentile.skills.rolls import attempt


def ready(actor: Actor, *, weapon: str) -> None:
    """Drawn or picked up, a gun fires in the first phase from the next round on."""
    found = weapons.require(actor.sheet, weapon, actor.world)
    spending.spend(actor)
    actor.sheet = weapons.with_weapon(actor.sheet, replace(found, dropped=False))
    turns.note(actor, holding=found.name)
    actor.say("attack.readied", weapon=found.name)


def reload(actor: Actor, *, weapon: str) -> None:
    found = weapons.require(actor.sheet, weapon, actor.world)
    if found.loaded >= found.holds:
        raise Refusal(f"{found.name} {'is full' if found.holds else 'takes no ammunition'}.", "weapon")
    spending.spend(actor)
    actor.sheet = weapons.with_weapon(actor.sheet, replace(found, loaded=found.holds))
    actor.say("attack.reloaded", weapon=found.name, loaded=found.holds)


def clear_jam(actor: Actor, *, weapon: str) -> None:
    found = weapons.require(actor.sheet, weapon, actor.world)
    if not found.jammed:
        raise Refusal(f"{found.name} is not jammed.", "weapon")
    spending.spend(actor)
    ways = (of_skill(actor.sheet, skill, actor.world) for skill in (weapons.skill_of(found), "Mechanical Repair"))
    if attempt(actor, max(ways, key=lambda way: way.value)).succeeded:
        actor.sheet = weapons.with_weapon(actor.sheet, replace(found, jammed=False))
        actor.say("attack.cleared", weapon=found.name)


def get_up(actor: Actor, **circumstances: Any) -> None:
    chance = in_the_circumstances(actor, of_characteristic(actor.sheet, "dex"), **circumstances)
    spending.spend(actor)
    if attempt(actor, chance).succeeded:
        effects.end(actor, "knocked_down")
        actor.say("blow.gets_up", "table")


def break_free(actor: Actor, *, holder: Actor | None) -> None:
    spending.spend(actor)
    if holder and holder.world.ruleset.can_act(holder.sheet, holder.world):
        ours, theirs = (each.sheet.characteristics.get("str", 0) for each in (actor, holder))
        if not contest(actor, holder, ours, theirs, "STR against STR"):
            return actor.say("blow.still_held", "table")
    effects.end(actor, "held")
    actor.say("blow.free", "table")


def first_aid(healer: Actor, *, patient: Actor | None = None, skill: str = "First Aid", **circumstances: Any) -> None:
    """Treat the worst untreated wound. A failure may be tried again (S16). In a fight it is an action (C17)."""
    patient = patient or healer
    if skill == "Medicine" and healer.world.options.alternate_medicine:
        raise Refusal("In this campaign Medicine gives no first aid.", "skill")
    wounds = injury.untreated(patient.sheet)
    if patient.open and not wounds:
        raise Refusal("There is no wound that first aid can still help.", "patient")
    if complication := complications.in_the_way(patient, skill):
        raise Refusal(SENTENCES[f"care.{complication}"] + " Use “Diagnose or stabilise” first.")
    chance = in_the_circumstances(healer, of_skill(healer.sheet, skill, healer.world), **circumstances)
    if patient.open and injury.out_of_time(patient.sheet, healer.world):
        turns.refuse_unless_keeper(healer, "The time to save them is up.", "patient")
    spending.spend(healer)
    if not attempt(healer, chance).succeeded:
        return healer.say("injury.no_help")
    too_late = injury.out_of_time(patient.sheet, healer.world) and not healer.play.by_keeper
    if wounds and too_late:
        patient.say("injury.too_late", "keeper")
    if not wounds or too_late:
        return healer.say("injury.nothing_to_treat")
    wounds.remove(worst := max(wounds))
    rolled = healer.roll("1D3", "HP healed")
    patient.change(wounds=tuple(wounds), tended=patient.sheet.tended + worst)
    injury.heal(patient, min(rolled, worst))
    effects.end(patient, "passed_out")
