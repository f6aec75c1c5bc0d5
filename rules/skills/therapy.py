"""Psychoanalysis, alone and with Psychostructure (S8)."""

from rules import clock, effects
from rules.play import Actor
from rules.refusal import Refusal
from rules.sanity import losses, traits
from rules.sheet import Effect
from rules.skills.chance import Chance, Outcome, of_skill
from rules.skills.rolls import attempt

GAINS = {Outcome.CRITICAL: "2D3", Outcome.SUCCESS: "1D3"}


def qualification(therapist: Actor, *, deep: bool) -> Chance:
    skills = ["Psychoanalysis", "Psychostructure"] if deep else ["Psychoanalysis"]
    lowest = min((of_skill(therapist.sheet, skill, therapist.world) for skill in skills), key=lambda each: each.value)
    if therapist.open and not lowest.value:
        raise Refusal(f"{therapist.sheet.name} needs {' and '.join(skills)} for that.", "therapist")
    return lowest


def _treat(patient: Actor, therapist: Actor | None, chance: int | None, *, deep: bool) -> Outcome:
    """On the therapist's skill, or on a plain chance for one who has no sheet."""
    if (therapist is None) == (chance is None) or therapist is patient:
        raise Refusal("Name another character as the therapist, or give a chance.", "therapist")
    if therapist is None:
        return attempt(patient, Chance("Therapy", chance or 0), delicate=True)
    return attempt(therapist, qualification(therapist, deep=deep), delicate=True)


def psychoanalysis(patient: Actor, *, therapist: Actor | None = None, chance: int | None = None) -> None:
    before = traits.san(patient.sheet, patient.world)
    effects.once_in(patient, clock.MONTH, "analysed_lately")
    outcome = _treat(patient, therapist, chance, deep=False)
    if outcome.succeeded:
        limit = traits.natural_limit(patient.sheet, patient.world)
        losses.regain(patient, patient.roll(GAINS[outcome], "SAN regained"), limit=limit)
    elif outcome == Outcome.FUMBLE:
        losses.lose(patient, patient.roll("1D6", "SAN loss"))
    else:
        patient.say("therapy.nothing")
    patient.report(change=traits.san(patient.sheet, patient.world) - before)


def deep_therapy(
    patient: Actor, *, therapist: Actor | None = None, chance: int | None = None, despite_bar: bool = False
) -> None:
    world = patient.world
    before = traits.san(patient.sheet, world)
    if effects.find(patient.sheet, "therapy_barred", world) and not despite_bar:
        raise Refusal("The last attempt went badly wrong, and the weeks of analysis after it are not over.")
    effects.once_in(patient, clock.WEEK, "treated_lately")
    outcome = _treat(patient, therapist, chance, deep=True)
    if outcome.succeeded:
        gained = losses.regain(patient, patient.roll(GAINS[outcome], "SAN regained"), limit=traits.HIGHEST_SAN)
        if gained and before + gained > traits.natural_limit(patient.sheet, world):
            patient.change_mind(propped=True)
            patient.say("therapy.propped")
    elif outcome == Outcome.FAILURE:
        losses.lose(patient, patient.roll("1D6", "SAN loss"))
    else:
        loss, weeks = patient.roll("2D6", "SAN loss"), patient.roll("1D6", "the weeks of analysis")
        effects.begin(patient, Effect("therapy_barred", world.now + weeks * clock.WEEK))
        patient.say("therapy.barred", length=clock.counted(weeks, "weeks"))
        losses.lose(patient, loss)
    patient.report(change=traits.san(patient.sheet, world) - before)
