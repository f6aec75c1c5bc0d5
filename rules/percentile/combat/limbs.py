"""A limb that was shot: useless for some minutes, and then at half until it is healed (C14)."""

from typing import Literal

from rules.core import clock, effects
from rules.core.play import Actor
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.percentile.combat import weapons

Limb = Literal["arm", "leg"]
USELESS_FOR = 5 * clock.MINUTE
KINDS = ("limb_useless", "limb_hurt")
HURT = ("limb_hurt-arm", "limb_hurt-leg")
SKILLS = {
    "arm": {"Climb", "Fist/Punch", "Grapple", "Swim", "Throw", "Handgun", "Machine Gun", "Rifle", "Shotgun",
            "Smallfire", "Submachine Gun"},
    "leg": {"Climb", "Dodge", "Jump", "Kick", "Sneak", "Swim"},
}  # fmt: skip


def disable(actor: Actor, limb: Limb) -> None:
    effects.begin(actor, Effect("limb_useless", actor.world.now + USELESS_FOR, about=limb), f"limb_useless-{limb}")
    effects.begin(actor, Effect("limb_hurt", about=limb), f"limb_hurt-{limb}")
    actor.say("blow.limb_useless", "table", limb=limb)


def state(sheet: Sheet, world: World, limb: str) -> str | None:
    return next((each for each in ("useless", "hurt") if effects.find(sheet, f"limb_{each}-{limb}", world)), None)


def hindering(sheet: Sheet, world: World, skill: str) -> dict[str, str]:
    """The state of each shot limb that this skill needs."""
    if not sheet.effects:
        return {}
    shot = {limb: found for limb in SKILLS if (found := state(sheet, world, limb))}
    held = (weapon for weapon in sheet.weapons.values() if not weapons.bare_handed(weapon, world))
    wielded = shot and skill in map(weapons.skill_of, held)
    usual = world.rulebook.original_name(skill)
    return {limb: found for limb, found in shot.items() if usual in SKILLS[limb] or (limb == "arm" and wielded)}


def move(sheet: Sheet, world: World) -> int:
    return {None: sheet.move, "hurt": sheet.move // 2, "useless": 0}[state(sheet, world, "leg")]
