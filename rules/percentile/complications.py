"""Wounds for which Medicine must open the way for First Aid, or First Aid for Medicine (S22)."""

from typing import Any

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect
from rules.percentile.combat import spending
from rules.percentile.injury import UNDIAGNOSED, UNSTABLE
from rules.percentile.skills.chance import of_skill
from rules.percentile.skills.checks import in_the_circumstances
from rules.percentile.skills.rolls import attempt

NEEDS = {"diagnosis": [UNDIAGNOSED], "stabilising": [UNSTABLE], "both": [UNSTABLE, UNDIAGNOSED]}
LIFTED_BY = {UNSTABLE: "First Aid", UNDIAGNOSED: "Medicine"}  # in the order that they are dealt with
TIME_BOUGHT = clock.HOUR


def complicate(patient: Actor, *, needs: str) -> None:
    effects.end(patient, *LIFTED_BY)
    for kind in NEEDS[needs]:
        effects.begin(patient, Effect(kind))
        patient.say(f"care.{kind}", "table")


def in_the_way(patient: Actor, skill: str) -> str | None:
    """The complication that keeps first aid with this skill from helping. It is no secret from any healer."""
    kinds = [UNSTABLE, UNDIAGNOSED] if skill == "Medicine" else [UNDIAGNOSED]
    return next((kind for kind in kinds if effects.find(patient.sheet, kind, patient.world)), None)


def open_the_way(healer: Actor, *, patient: Actor | None = None, **circumstances: Any) -> None:
    """Stabilise the patient, or else diagnose them. It heals nothing, and a failure may be tried again."""
    patient, world = patient or healer, healer.world
    if not (kind := in_the_way(patient, "Medicine")):
        raise Refusal("This patient needs neither stabilising nor a diagnosis.", "patient")
    chance = in_the_circumstances(healer, of_skill(healer.sheet, LIFTED_BY[kind], world), **circumstances)
    spending.spend(healer)
    healer.say(f"care.tries_{kind}", "table", patient=patient.known_as)
    if not attempt(healer, chance).succeeded:
        return healer.say(f"care.{kind}", "table")
    effects.end(patient, kind)
    healer.say(f"care.no_longer_{kind}", "table")
    if kind == UNSTABLE and (dying := effects.find(patient.sheet, "dying", world)):
        effects.begin(patient, replace(dying, until=world.now + TIME_BOUGHT))
        patient.say("care.time_bought")
