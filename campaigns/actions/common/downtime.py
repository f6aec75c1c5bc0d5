"""Weeks between game sessions, with healing, therapy and study."""

from typing import Any

from rest_framework.serializers import ListSerializer

from campaigns.actions.common.clock import begin_a_scene, let_pass, pause
from campaigns.actions.common.sessions import whole_party
from campaigns.actions.fields import CharacterField, TomeField, fetch_together
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import InLog, OnPage, Rolling
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.journal import due
from rules.core import clock, downtime
from rules.core.play import Actor
from rules.core.refusal import Refusal
from sheets.fields import Strict, choice, flag, number

MOST_PLANS = 50  # care plans in one downtime
MOST_WEEKS_OF_THERAPY = 1300  # summed over all patients: each week can need a roll, made under the write lock
CARE_ROLES = ("character", "therapist", "doctor")  # the parts of a plan that name a character
THERAPIES = {
    "none": "No therapy",
    "psychoanalysis": "Psychoanalysis, monthly",
    "deep": "Deep therapy, weekly",
    "affliction": "The long cure of a biological affliction, monthly",
    "derangement": "For the worst derangement, monthly",
}


class CareSerializer(Strict):
    character = CharacterField()
    therapy = choice(THERAPIES)
    therapist = CharacterField(required=False)
    skill = number(1, 100, help_text="An unnamed therapist's chance, or for a derangement their dice.")
    doctor = CharacterField(required=False)
    medicine = number(1, 999, help_text="A hospital's chance, in place of a doctor.")
    rehabilitation = flag()
    tome = TomeField(required=False, help_text="One to study, by name. Its weeks carry over to a later downtime.")


class CareList(ListSerializer):
    def to_internal_value(self, data: Any) -> Any:
        plans = [plan for plan in data[:MOST_PLANS] if isinstance(plan, dict)] if isinstance(data, list) else []
        named = [plan.get(role) for plan in plans for role in CARE_ROLES]
        fetch_together(self.context["action"], named)
        return super().to_internal_value(data)


class DowntimeInputs(Inputs):
    weeks = number(1, 104, required=True, style=styled(placeholder="How many"))
    care: Any = CareList(
        child=CareSerializer(), required=False, max_length=MOST_PLANS, help_text="The rest of the party rests."
    )


def _as_sent(plan: dict[str, Any]) -> dict[str, Any]:
    """By ids, which still hold if something is renamed before the downtime goes on."""
    sent = {key: it.id if isinstance(it, Actor) else it for key, it in plan.items()}
    return sent | ({"tome": f"tomes/{plan['tome']}"} if "tome" in plan else {})


def pass_downtime(
    context: ActionContext, *, weeks: int, care: list[dict[str, Any]] | None = None, played: int = 0
) -> None:
    """It stops at the end of a week in which an entry falls due. `played` counts the weeks before an earlier stop."""
    patients = sum(plan.get("therapy", "none") != "none" for plan in care or [])
    if patients and weeks > (most := MOST_WEEKS_OF_THERAPY // patients):
        raise Refusal(f"With {patients} characters in therapy, pass at most {most} weeks at a time.", "weeks")
    plans = {seat.pk: downtime.Care(context.actor(seat)) for seat in whole_party(context)}
    plans |= {plan["character"].id: downtime.Care(**plan) for plan in care or []}
    now = context.campaign.clock
    stop = due.first_by(context.campaign, clock.later(now, weeks * clock.WEEK))
    passing = weeks if stop is None else -((now - stop) // clock.WEEK)
    as_sent = [_as_sent(plan) for plan in care or []]
    pause(context, {"weeks": weeks - passing, "played": played + passing, "care": as_sent} if passing < weeks else None)
    begin_a_scene(context)
    let_pass(context, passing * clock.WEEK)
    downtime.pass_weeks(context.play, passing, list(plans.values()), played=played)


DOWNTIME = Action(
    "downtime",
    "Downtime",
    pass_downtime,
    DowntimeInputs,
    on_character=False,
    who=Who.KEEPER,
    roll=Rolling(previewed=False),
    page=OnPage(in_palette=True, order=670),
    log=InLog("care", overrulable=False),
    rule="care.md#downtime",
    says="You give the party time to rest and heal.",
    help="Weeks pass, with healing, therapy and study in order, as one event.",
)
