"""Psychoanalysis, alone and with Psychostructure (S8)."""

from rules.core import clock, effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.percentile.results import Therapy
from rules.percentile.sanity import losses, traits
from rules.percentile.skills.chance import Chance, Outcome, of_skill
from rules.percentile.skills.rolls import attempt, state_chance

GAINS = {Outcome.CRITICAL: "2D3", Outcome.SUCCESS: "1D3"}


def _skills(deep: bool) -> list[str]:
    return ["Psychoanalysis", "Psychostructure"] if deep else ["Psychoanalysis"]


def _lowest(sheet: Sheet, world: World, deep: bool) -> Chance:
    return min((of_skill(sheet, skill, world) for skill in _skills(deep)), key=lambda each: each.value)


def practises(sheet: Sheet, world: World, *, deep: bool) -> bool:
    return _lowest(sheet, world, deep).value > 0


def qualification(therapist: Actor, *, deep: bool) -> Chance:
    lowest = _lowest(therapist.sheet, therapist.world, deep)
    if therapist.open and not lowest.value:
        raise Refusal(f"{therapist.sheet.name} needs {' and '.join(_skills(deep))} for that.", "therapist")
    return lowest


def preview_chance(therapist: Actor, *, deep: bool) -> None:
    state_chance(therapist, qualification(therapist, deep=deep))


def _declines(patient: Actor, therapist: Actor | None, *, deep: bool) -> bool:
    """Whether the therapist is untrained. Logged, not refused: a refusal must not reveal another's sheet."""
    if therapist is None or qualification(therapist, deep=deep).value:
        return False
    patient.say("therapy.untrained", other=therapist.known_as)
    return True


def _treat(patient: Actor, therapist: Actor | None, chance: int | None, *, deep: bool) -> Outcome:
    """Roll the therapist's skill, or a plain chance for a therapist who has no sheet."""
    if (therapist is None) == (chance is None) or therapist is patient:
        raise Refusal("Name another character as the therapist, or give a chance.", "therapist")
    if therapist is None:
        return attempt(patient, Chance("Therapy", chance or 0), delicate=True)
    return attempt(therapist, qualification(therapist, deep=deep), delicate=True)


def psychoanalysis(patient: Actor, *, therapist: Actor | None = None, chance: int | None = None) -> None:
    if _declines(patient, therapist, deep=False):
        return
    before = traits.san(patient.sheet, patient.world)
    effects.start_cooldown(patient, clock.MONTH, "analysed_lately")
    outcome = _treat(patient, therapist, chance, deep=False)
    if outcome.succeeded:
        limit = traits.natural_limit(patient.sheet, patient.world)
        gain = GAINS[outcome if patient.world.plays("recovery") else Outcome.SUCCESS]
        losses.regain(patient, patient.roll(gain, "SAN regained"), limit=limit)
    elif outcome == Outcome.FUMBLE:
        losses.lose(patient, patient.roll("1D6", "SAN loss"))
    else:
        patient.say("therapy.nothing")
    patient.report(Therapy(change=traits.san(patient.sheet, patient.world) - before))


def deep_therapy(
    patient: Actor, *, therapist: Actor | None = None, chance: int | None = None, despite_bar: bool = False
) -> None:
    if _declines(patient, therapist, deep=True):
        return
    world = patient.world
    before = traits.san(patient.sheet, world)
    if effects.find(patient.sheet, "therapy_barred", world) and not despite_bar:
        raise Refusal("The last attempt went badly wrong, and the weeks of analysis after it are not over.")
    effects.start_cooldown(patient, clock.WEEK, "treated_lately")
    outcome = _treat(patient, therapist, chance, deep=True)
    if outcome.succeeded:
        gained = losses.regain(patient, patient.roll(GAINS[outcome], "SAN regained"), limit=traits.HIGHEST_SAN)
        if gained and before + gained > traits.natural_limit(patient.sheet, world):
            patient.change_mind(propped=True, propped_by=world.event)
            patient.say("therapy.propped")
    elif outcome == Outcome.FAILURE:
        losses.lose(patient, patient.roll("1D6", "SAN loss"))
    else:
        loss, weeks = patient.roll("2D6", "SAN loss"), patient.roll("1D6", "the weeks of analysis")
        effects.begin(patient, Effect("therapy_barred", world.now + weeks * clock.WEEK))
        patient.say("therapy.barred", length=clock.counted(weeks, "weeks"))
        losses.lose(patient, loss)
    patient.report(Therapy(change=traits.san(patient.sheet, world) - before))
