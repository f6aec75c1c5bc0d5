"""Working on another's mind: Psychology and Psychostructure."""

from functools import partial

from campaigns.actions.builders import played
from campaigns.actions.fields import KEEPERS, CharacterField
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, AsRequest, InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.models import Event
from rules.percentile.skills import link, psychology, psychostructure
from rules.percentile.skills.values import value_of
from sheets.fields import choice, flag, line, number

COMPLEXITIES = {
    0: "Simple: an urge or a habit, for a few days",
    1: "×1: one memory",
    2: "×2: an attitude",
    3: "×3: a person and a history with them",
    4: "×4: years of a life",
    5: "×5: a whole personality",
}


class ObserveInputs(Inputs):
    target = CharacterField(style=styled(own_role="Observer"))
    off_guard = flag(label="The target is off guard, and gets no roll", style=KEEPERS)
    truth = line(label="What a true reading shows", style=KEEPERS)
    lie = line(label="What a false one shows", help_text="The observer is told one of the two.", style=KEEPERS)


OBSERVE = Action(
    "observe",
    "Observe someone",
    played(psychology.observe),
    ObserveInputs,
    who=Who.PLAYER,
    needs=Needs(when=psychology.trained, effort="action"),
    roll=Rolling(chance_is_secret=lambda inputs, world: True),
    page=OnPage(menu="minds", order=390),
    log=InLog("minds"),
    rule="minds.md#observation",
    says="{who} studies how {target|someone} behaves.",
    help="Twenty minutes of Psychology. You learn what you think you see.",
)

procedure = partial(
    Action,
    audience=Event.Audience.PRIVATE,
    part_of="psychostructure",
    needs=Needs(when=psychostructure.practises, effort="action"),
)


class SubjectInputs(Inputs):
    subject = CharacterField(style=styled(own_role="Operator", own_chance=psychostructure.preview_chance))


class GlanceInputs(SubjectInputs):
    aim = choice({"lie": "Spot a lie", "response": "Draw a response"}, label="In order to")


READ_AT_A_GLANCE = procedure(
    "detect-lie",
    "Spot a lie",
    played(psychostructure.read_at_a_glance),
    GlanceInputs,
    who=Who.PLAYER,
    needs=Needs(when=psychostructure.adept, effort="action"),
    roll=NO_ROLL,
    page=OnPage(menu="minds", order=400),
    log=InLog("minds"),
    rule="minds.md#psychostructure",
    says="{who} listens closely to {subject|someone}.",
    help="Or draw a simple response. Neither takes a roll.",
)

ANALYSE = procedure(
    "analyse-mind",
    "Analyse a mind",
    played(psychostructure.analyse),
    SubjectInputs,
    who=Who.PLAYER,
    page=OnPage(menu="minds", order=410),
    log=InLog("minds"),
    rule="minds.md#psychostructure",
    says="{who} maps the mind of {subject|someone}.",
    help="With the subject hooked up to equipment: traumas, memories and a model of the personality.",
)


class HypnosisInputs(SubjectInputs):
    suggestion = line(help_text="Something simple. Leave it empty only to ask questions.")
    link_gear = flag(
        label="With link gear",
        help_text="It adds the link's rating, and keeps the questions from leading.",
        style=styled(shown_if=lambda sheet, world, sent: link.is_linked(sheet, world)),
    )


HYPNOTISE = procedure(
    "hypnotise",
    "Hypnotise",
    played(psychostructure.hypnotise),
    HypnosisInputs,
    who=Who.PLAYER,
    request=AsRequest(approval_for="subject"),
    page=OnPage(menu="minds", order=420),
    log=InLog("minds"),
    rule="minds.md#psychostructure",
    says="{who} tries to put {subject|someone} into a trance.",
    help="Basic answers or a simple suggestion, with little or no equipment.",
)


class TimedInputs(SubjectInputs):
    length = number(1, 999, label="Time spent", help_text="Under 7 days it gets harder.", style=styled(placeholder="7"))
    unit = choice(["days", "hours"])


class ReprogramInputs(TimedInputs):
    complexity = choice(COMPLEXITIES, required=True, help_text="The subject resists with POW times this.")
    task = line(label="What is planted")


REPROGRAM = procedure(
    "reprogram",
    "Reprogram",
    played(psychostructure.reprogram),
    ReprogramInputs,
    who=Who.PLAYER,
    request=AsRequest(approval_for="subject"),
    page=OnPage(menu="minds", order=430),
    log=InLog("minds"),
    rule="minds.md#reprogramming",
    says="{who} tries to rewrite the mind of {subject|someone}.",
    help="Rewrite part of a mind.",
)

CURE = procedure(
    "cure-disorder",
    "Cure an indefinite disorder",
    played(psychostructure.cure),
    TimedInputs,
    who=Who.PLAYER,
    request=AsRequest(approval_for="subject"),
    page=OnPage(menu="minds", order=440),
    log=InLog("minds"),
    rule="minds.md#reprogramming",
    says="{who} tries to cure {subject|someone}.",
    help="A reprogramming that the subject resists with POW×3.",
)

STUDY_SUBJECT = procedure(
    "study-subject",
    "A week of study",
    played(psychostructure.study_subject),
    SubjectInputs,
    who=Who.PLAYER,
    request=AsRequest(approval_for="subject"),
    page=OnPage(menu="minds", order=450),
    log=InLog("minds"),
    rule="minds.md#reprogramming",
    says="{who} spends a week on what went wrong with {subject|someone}.",
    help="After a critical failure, before that mind can be worked on again.",
)

READ_CORPSE = procedure(
    "read-corpse",
    "Read a corpse",
    played(psychostructure.read_corpse),
    who=Who.PLAYER,
    page=OnPage(menu="minds", order=460, offered_if=lambda sheet, world: value_of(sheet, "Hypertech", world) > 0),
    log=InLog("minds"),
    rule="minds.md#psychostructure",
    says="{who} searches a dead brain for its memories.",
    help="Psychostructure, Medicine and Hypertech on one die. It takes a fresh brain and special equipment.",
)
