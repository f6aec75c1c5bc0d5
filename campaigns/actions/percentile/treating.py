"""Care from the giver's sheet. Each plays the same rule as the action on the patient's sheet does."""

from collections.abc import Callable
from functools import partial

from campaigns.actions.builders import a_patient, from_givers_sheet
from campaigns.actions.fields import KEEPERS
from campaigns.actions.percentile import care
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog, Needs, OnPage
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile import injury
from rules.percentile.skills import therapy, values
from rules.percentile.skills.catalogue import default
from rules.percentile.skills.chance import of_skill
from rules.percentile.skills.rolls import state_chance
from sheets.fields import flag


def trained_in(skill: str) -> Callable[[Sheet, World], bool]:
    return lambda sheet, world: values.value_of(sheet, skill, world) > default(sheet, skill, world)


class MedicalCareInputs(Inputs):
    patient = a_patient("Doctor", lambda doctor: state_chance(doctor, of_skill(doctor.sheet, "Medicine", doctor.world)))


GIVE_MEDICAL_CARE = from_givers_sheet(
    care.WEEK_OF_HEALING,
    "give-medical-care",
    "Give a week of medical care",
    injury.heal_for_a_week,
    "doctor",
    MedicalCareInputs,
    needs=Needs(effort="action"),
    page=OnPage(menu="care", order=300, offered_if=trained_in("Medicine")),
    log=InLog("care"),
    says="{who} nurses {patient|a patient} for a week.",
    help="The patient heals 2D3 HP if Medicine succeeds, and otherwise 1D3.",
)


class AnalysisInputs(Inputs):
    patient = a_patient("Therapist", partial(therapy.preview_chance, deep=False))


GIVE_PSYCHOANALYSIS = from_givers_sheet(
    care.PSYCHOANALYSIS,
    "give-psychoanalysis",
    "Give a month of psychoanalysis",
    therapy.psychoanalysis,
    "therapist",
    AnalysisInputs,
    needs=Needs(when=partial(therapy.practises, deep=False), effort="action"),
    page=OnPage(menu="care", order=310, offered_if=trained_in("Psychoanalysis")),
    log=InLog("care"),
    says="{who} treats {patient|a patient} for a month.",
)


class GiveDeepTherapyInputs(Inputs):
    patient = a_patient("Therapist", partial(therapy.preview_chance, deep=True))
    despite_bar = flag(label="Go ahead even if the patient is barred", style=KEEPERS)


GIVE_DEEP_THERAPY = from_givers_sheet(
    care.DEEP_THERAPY,
    "give-deep-therapy",
    "Give a week of deep therapy",
    therapy.deep_therapy,
    "therapist",
    GiveDeepTherapyInputs,
    needs=Needs(when=partial(therapy.practises, deep=True), effort="action"),
    page=OnPage(menu="care", order=320),
    log=InLog("care"),
    says="{who} works deep in the mind of {patient|a patient} for a week.",
)
