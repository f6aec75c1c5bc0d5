"""Care from the giver's sheet. Each plays the same rule as the action on the patient's sheet does."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from campaigns.actions.dot_sanity import dots
from campaigns.actions.fields import KEEPERS, CharacterField
from campaigns.actions.percentile import care
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.context import ActionContext
from campaigns.visibility.viewer import Viewer
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.dot_sanity import sanity
from rules.percentile import injury
from rules.percentile.skills import therapy, values
from rules.percentile.skills.catalogue import STARTS
from rules.percentile.skills.chance import of_skill
from rules.percentile.skills.rolls import state_chance
from sheets.fields import flag, short_name


def _given(
    received: Action, slug: str, title: str, rule: Callable[..., None], giver: str, inputs: type[Inputs], **rest: Any
) -> Action:
    """`giver` is the rule's name for whoever treats. On another's character it waits for the keeper."""

    def run(context: ActionContext, *, patient: Actor, **more: Any) -> None:
        if not received.when(patient.sheet, patient.world):
            raise Refusal(f"This would do nothing for {patient.sheet.name} now.", "patient")
        rule(patient, **{giver: context.actor(context.subject)}, **more)

    kept: dict[str, Any] = {"menu": received.menu, "rule": received.rule, "help": received.help}
    return type(received)(slug, title, run, inputs, who=Who.PLAYER, effort="action", petition="patient", **kept | rest)


def _patient(role: str, chance: Callable[..., None]) -> Any:
    return CharacterField(style={"own_role": role, "own_chance": chance})


class MedicalCareInputs(Inputs):
    patient = _patient("Doctor", lambda doctor: state_chance(doctor, of_skill(doctor.sheet, "Medicine", doctor.world)))


GIVE_MEDICAL_CARE = _given(
    care.WEEK_OF_HEALING,
    "give-medical-care",
    "Give a week of medical care",
    injury.heal_for_a_week,
    "doctor",
    MedicalCareInputs,
    useful=lambda sheet, world: values.value_of(sheet, "Medicine") > STARTS["Medicine"],
    help="The patient heals 2D3 HP if Medicine succeeds, and otherwise 1D3.",
)


class AnalysisInputs(Inputs):
    patient = _patient("Therapist", partial(therapy.foretell, deep=False))


GIVE_PSYCHOANALYSIS = _given(
    care.PSYCHOANALYSIS,
    "give-psychoanalysis",
    "Give a month of psychoanalysis",
    therapy.psychoanalysis,
    "therapist",
    AnalysisInputs,
    when=partial(therapy.practises, deep=False),
)


class GiveDeepTherapyInputs(Inputs):
    patient = _patient("Therapist", partial(therapy.foretell, deep=True))
    despite_bar = flag(label="Go ahead even if the patient is barred", style=KEEPERS)


GIVE_DEEP_THERAPY = _given(
    care.DEEP_THERAPY,
    "give-deep-therapy",
    "Give a week of deep therapy",
    therapy.deep_therapy,
    "therapist",
    GiveDeepTherapyInputs,
    when=partial(therapy.practises, deep=True),
)


def patients_derangements(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    seat = viewer.roster.get(int(sent["patient"])) if sent.get("patient") in viewer.names else None
    return dots.derangements(viewer, seat.sheet, sent) if seat and viewer.controls(seat) else {}


class GiveTherapyInputs(Inputs):
    patient = _patient("Therapist", sanity.foretell_therapy)
    derangement = short_name(help_text="Left empty, the patient's worst.", style={"suggest": patients_derangements})
    ability = dots.therapists_ability()
    qualified = dots.right_specialty()


GIVE_THERAPY = _given(
    dots.TREAT_DERANGEMENT,
    "give-therapy",
    "Give a month of therapy",
    sanity.treat,
    "therapist",
    GiveTherapyInputs,
    when=dots.has_a_mind,
)
