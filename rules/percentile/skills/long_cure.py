"""Curing a biological affliction by Psychoanalysis and Medicine together, a month at a time (T22, T26)."""

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.downtime import Care
from rules.core.sheet import MONTHS_TO_CURE, Sheet
from rules.percentile.skills.chance import Chance, of_skill
from rules.percentile.skills.rolls import attempt_all, tick

ANALYSIS, MEDICINE = "Psychoanalysis", "Medicine"


def next_to_treat(sheet: Sheet) -> str | None:
    """The id of the biological affliction that is nearest its cure, and of equals the worst."""
    rows = {key: row for key, row in sheet.afflictions.items() if row.biological}
    return max(rows, key=lambda key: (rows[key].months_treated, not rows[key].latent, rows[key].severity), default=None)


def month(plan: Care) -> None:
    patient = plan.character
    if not (key := next_to_treat(patient.sheet)):
        return
    effects.start_cooldown(patient, clock.MONTH, "analysed_lately")
    rows = patient.sheet.afflictions
    row = replace(rows[key], months_treated=rows[key].months_treated + _succeeds(plan))
    if row.months_treated < MONTHS_TO_CURE:
        patient.change(afflictions=rows | {key: row})
        patient.say("cure.month", name=row.name, months=row.months_treated, needed=MONTHS_TO_CURE)
    else:
        patient.change(afflictions={other: each for other, each in rows.items() if other != key})
        patient.say("cure.cured", name=row.name, needed=MONTHS_TO_CURE)


def _succeeds(plan: Care) -> bool:
    """One die against both skills. The Medicine is a doctor's or a hospital's, or failing those the therapist's."""
    therapist, doctor, world = plan.therapist, plan.doctor, plan.character.world
    analysis, medicine = (
        of_skill(therapist.sheet, skill, world) if therapist else Chance(skill, plan.skill or 0)
        for skill in (ANALYSIS, MEDICINE)
    )
    if doctor:
        medicine = replace(of_skill(doctor.sheet, MEDICINE, world), skill=None)  # the tick is the doctor's
    elif plan.medicine:
        medicine = Chance(MEDICINE, plan.medicine)
    worked = attempt_all(therapist or plan.character, [analysis, medicine], delicate=True).succeeded
    if worked and doctor:
        tick(doctor, MEDICINE)
    return worked
