"""Wounds, healing and therapy."""

from typing import Any

from campaigns.actions.builders import played
from campaigns.actions.fields import KEEPERS, helper
from campaigns.actions.percentile.checks import Circumstances, state_effect
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, Needs, OnPage
from campaigns.engine.style import styled
from campaigns.visibility.viewer import Viewer
from rules.core import effects
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile import complications, injury
from rules.percentile.combat import recovery, styles
from rules.percentile.sanity import traits
from rules.percentile.skills import therapy
from sheets.fields import FormulaField, choice, flag, number


class WoundInputs(Inputs):
    damage = FormulaField(style=styled(placeholder="1D6"))
    fall = flag(
        label="It is a fall: roll for Tumble",
        style=styled(shown_if=lambda sheet, world, sent: styles.known(sheet, world, "Tumble")),
    )
    effect = state_effect("CON", only=["surge"])


WOUND = Action(
    "wound",
    "Take a wound",
    played(injury.wound),
    WoundInputs,
    who=Who.PLAYER,
    page=OnPage(menu="care", order=280),
    log=InLog("care", in_session=True),
    rule="care.md#wounds",
    says="{who} takes {damage|some} damage.",
    help="Takes the damage off HP, and rolls for shock.",
)

STAY_UP = Action(
    "stay-up",
    "Stay up",
    played(injury.stay_up),
    who=Who.PLAYER,
    needs=Needs(when=injury.could_stay_up),
    roll=NO_ROLL,
    page=OnPage(
        menu="urgent",
        order=260,
        offered_if=lambda sheet, world: injury.health(sheet, world) != "staying up",
        on_fight_card=True,
    ),
    log=InLog("care"),
    part_of="traits",
    rule="states.md#what-each-state-offers",
    says="{who} refuses to fall.",
    help="Imbalance can carry a body through wounds that should drop it.",
)


HEALING_SKILLS = ("First Aid", "Medicine")


def _healing_skills(viewer: Viewer, *_: Any) -> dict[str, str]:
    return {name: viewer.campaign.world.rulebook.present_name(name) for name in HEALING_SKILLS}


class FirstAidInputs(Circumstances):
    patient = helper("Myself", own_role="Healer")
    skill = choice(
        {name: name for name in HEALING_SKILLS},
        style=styled(choices=_healing_skills, shown_if=lambda sheet, world, sent: not world.options.alternate_medicine),
    )


FIRST_AID = Action(
    "first-aid",
    "Give first aid",
    played(recovery.first_aid),
    FirstAidInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    page=OnPage(menu="care", order=290, offered_if=lambda sheet, world: not sheet.creature, on_fight_card=True),
    log=InLog("care", in_session=True),
    rule="care.md#first-aid",
    says="{who} tends a wound of {patient|their own}.",
    help="Heals 1D3 of a wound, once.",
)


class ComplicationInputs(Inputs):
    needs = choice(
        {
            "diagnosis": "A diagnosis with Medicine, before any first aid",
            "stabilising": "Stabilising with First Aid, before any Medicine",
            "both": "Stabilising, and then a diagnosis",
        },
        required=True,
        label="The wound needs",
    )


COMPLICATE = Action(
    "complicate-wound",
    "Complicate a wound",
    played(complications.complicate),
    ComplicationInputs,
    who=Who.KEEPER,
    needs=Needs(when=lambda sheet, world: injury.missing(sheet) > 0),
    roll=NO_ROLL,
    page=OnPage(menu="keeper", order=195),
    log=InLog("care", in_session=True),
    rule="care.md#diagnosing-and-stabilising",
    says="The wound of {who} is harder to treat than it looks.",
    help="Make one of Medicine and First Aid open the way for the other. The table is told.",
)


class OpenTheWayInputs(Circumstances):
    patient = helper("Myself", own_role="Healer")


OPEN_THE_WAY = Action(
    "diagnose-or-stabilise",
    "Diagnose or stabilise",
    played(complications.open_the_way),
    OpenTheWayInputs,
    who=Who.PLAYER,
    needs=Needs(effort="action"),
    page=OnPage(menu="care", order=295, offered_if=lambda sheet, world: not sheet.creature),
    log=InLog("care", in_session=True),
    rule="care.md#diagnosing-and-stabilising",
    says="{who} prepares {patient|themselves} for treatment.",
    help="For a wound that the keeper has complicated: First Aid to stabilise, or Medicine to diagnose.",
)


class HealingInputs(Inputs):
    doctor = helper("Nobody: rest alone", own_role="Patient")
    chance = number(1, 999, label="Or a hospital's Medicine", style=KEEPERS)


WEEK_OF_HEALING = Action(
    "week-of-healing",
    "A week of healing",
    played(injury.heal_for_a_week),
    HealingInputs,
    who=Who.PLAYER,
    needs=Needs(when=lambda sheet, world: injury.can_heal(sheet)),
    page=OnPage(menu="care", order=340),
    log=InLog("care"),
    rule="care.md#healing",
    says="{who} heals for a week[, in the care of {doctor}].",
    help="1D3 HP, or 2D3 under Medicine.",
)


def treatable(sheet: Sheet, world: World) -> bool:
    return sheet.sanity.has_san and traits.san(sheet, world) > 0


class TherapyInputs(Inputs):
    therapist = helper("", own_role="Patient")
    chance = number(1, 999, label="Or an unnamed therapist's skill", style=KEEPERS)


PSYCHOANALYSIS = Action(
    "psychoanalysis",
    "Receive a month of psychoanalysis",
    played(therapy.psychoanalysis),
    TherapyInputs,
    who=Who.PLAYER,
    needs=Needs(when=treatable),
    page=OnPage(
        menu="care",
        order=350,
        offered_if=lambda sheet, world: traits.san(sheet, world) < traits.natural_limit(sheet, world),
    ),
    log=InLog("care"),
    rule="care.md#psychoanalysis",
    says="{who} is treated for a month by {therapist|a stranger}.",
    help="Slow and fairly safe. It stops at the SAN score.",
)


class DeepTherapyInputs(TherapyInputs):
    despite_bar = flag(
        label="Go ahead despite the bar",
        style=KEEPERS | styled(shown_if=lambda sheet, world, sent: effects.find(sheet, "therapy_barred", world)),
    )


DEEP_THERAPY = Action(
    "deep-therapy",
    "Receive a week of deep therapy",
    played(therapy.deep_therapy),
    DeepTherapyInputs,
    who=Who.PLAYER,
    needs=Needs(when=treatable),
    page=OnPage(menu="care", order=360),
    log=InLog("care"),
    part_of="psychostructure",
    rule="care.md#deep-therapy",
    says="{who} is treated for a week by {therapist|a stranger}.",
    help="Psychoanalysis with Psychostructure. It can pass every limit, and a failure does harm.",
)
