"""Therapy for a derangement, from the therapist's sheet."""

from collections.abc import Mapping
from typing import Any

from campaigns.actions.builders import a_patient, from_givers_sheet
from campaigns.actions.dot_sanity import dots
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from rules.dot_sanity import sanity
from sheets.fields import short_name


def patients_derangements(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    seat = viewer.roster.get(int(sent["patient"])) if sent.get("patient") in viewer.names else None
    return dots.derangements(viewer, seat.sheet, sent) if seat and viewer.controls(seat) else {}


class GiveTherapyInputs(Inputs):
    patient = a_patient("Therapist", sanity.preview_therapy)
    derangement = short_name(
        help_text="Left empty, the patient's worst.", style=styled(suggestions=patients_derangements)
    )
    ability = dots.therapists_ability()
    qualified = dots.right_specialty()


GIVE_THERAPY = from_givers_sheet(
    dots.TREAT_DERANGEMENT,
    "give-therapy",
    "Give a month of therapy",
    sanity.treat,
    "therapist",
    GiveTherapyInputs,
    needs=Needs(effort="action"),
    roll=Rolling(odds=True),
    page=OnPage(menu="care", order=330),
    log=InLog("care"),
    says="{who} treats {patient|a patient} for a month.",
)
