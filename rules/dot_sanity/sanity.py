"""Dot sanity actions: sanity loss, rationalizing, resisting and treating derangements, and degeneration."""

from msgspec.structs import replace

from rules.core import clock, effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet, new_id
from rules.dot_sanity import track
from rules.dot_sanity.results import TemporaryGain, TemporaryLoss
from rules.percentile.sanity.losses import name_cause
from rules.percentile.skills.values import effective_of
from rules.storyteller import pools
from rules.storyteller.dots import Derangement, Rating, lore_subject, lore_title

DEGENERATION = 8
AS_TRAINED = "trained"  # in place of an ability: whichever the therapist is qualified in
FITTING_SPECIALTIES = ("psych", "therap", "mental", "counsel")


def sanity_loss(actor: Actor, *, loss: int, derangement: str = "", cause: str = "") -> None:
    """Lose T.S. equal to P.S. minus the Loss number, so a lower number is a worse sight (W1)."""
    name_cause(actor, cause)
    permanent = actor.sheet.dot_sanity.permanent
    lost = max(0, permanent - loss)
    actor.say("dots.loss" if lost else "dots.unmoved", permanent=permanent, number=loss)
    lost = actor.ruled("lost", lost)
    broke = bool(lost) and track.lose_temporary(actor, lost, derangement)
    actor.report(TemporaryLoss("sight", number=loss, lost=lost, broke=broke))


def rationalize(
    actor: Actor,
    *,
    recoverable: int,
    difficulty: int,
    lore: str = "",
    science: bool = False,
    side_cost: int = 0,
    lore_on_botch: bool = False,
    derangement: str = "",
) -> int:
    """W3. Gives the T.S. regained, at most `recoverable`. A Lore that the character lacks adds nothing."""
    sheet = actor.sheet
    if lore_on_botch and not lore:
        raise Refusal("Name the Lore that a botch would teach.", "lore")
    pool = pools.plain_pool("P.S.", sheet.dot_sanity.permanent, difficulty)
    if lore_id := track.lore_id(sheet, lore):
        pool = pool.harder_by(lore_title(sheet.lores[lore_id].name), sheet.lores[lore_id].dots)
    elif lore:
        actor.say("dots.no_lore", "keeper", lore=lore_subject(lore))
    if science and (trait := pools.traits(sheet).get("science")):
        pool = pool.harder_by("Science", trait.dots)
    rolled = pools.attempt(actor, pool)
    regained = track.regain_temporary(actor, min(rolled.successes, recoverable)) if rolled.successes else 0
    if rolled.outcome == "botch":
        track.gain_dot(actor, derangement)
        if lore_on_botch:
            _learn_lore(actor, lore)
    if side_cost:
        actor.say("dots.side_cost")
        broke = track.lose_temporary(actor, side_cost, derangement)
        actor.report(TemporaryLoss("explanation", lost=side_cost, broke=broke))
    actor.report(TemporaryGain(regained=regained))
    return regained


def _learn_lore(actor: Actor, name: str) -> None:
    lores = actor.sheet.lores
    key = track.lore_id(actor.sheet, name) or new_id(name, lores)
    lore = lores.get(key, Rating(name))
    actor.change(lores=lores | {key: replace(lore, dots=min(track.FULL, lore.dots + 1))})
    actor.sheet = track.within_limits(actor.sheet)
    most = track.max_temporary(actor.sheet)
    actor.say("dots.lore", lore=lore_subject(lore.name), dots=actor.sheet.lores[key].dots, most=most)


def _derangement(sheet: Sheet, name: str) -> tuple[str, Derangement]:
    key = track.derangement_id(sheet, name)
    if key is None:
        raise Refusal(f"There is no derangement called “{name}” on this sheet.", "derangement")
    return key, sheet.derangements[key]


def place_dot(actor: Actor, *, derangement: str) -> None:
    source, *rest = actor.sheet.dot_sanity.owed
    key = track.derangement_id(actor.sheet, derangement)
    if source and key and (key == source or actor.sheet.derangements[key].dots == track.WORST):
        raise Refusal("A sixth dot goes to another derangement, one with room for it.", "derangement")
    actor.change_dots(owed=tuple(rest))
    track.gain_dot(actor, derangement, linked_to=source)


def resist(actor: Actor, *, derangement: str) -> None:
    """Resist a derangement. The Willpower point only allows the roll, and adds no automatic success (W5)."""
    key, row = _derangement(actor.sheet, derangement)
    if effects.find(actor.sheet, f"resisting-{key}", actor.world):
        actor.say("dots.already_resisted", name=row.name)
    pools.spend_willpower(actor)
    will = actor.sheet.dot_sanity.willpower.permanent
    rolled = pools.attempt(actor, pools.plain_pool("Willpower", will, track.difficulty(row)))
    if rolled.successes:
        effects.begin(actor, Effect("resisting", scene=actor.world.scene, about=row.name), f"resisting-{key}")
        actor.say("dots.resisted", name=row.name)
    elif rolled.outcome == "botch":
        track.gain_dot(actor, row.name)


def _specialised(therapist: Actor, ability: str) -> bool:
    name = therapist.world.rulebook.present_name(ability)
    specialty = next((row.specialty for row in therapist.sheet.abilities.values() if row.name == name and row.dots), "")
    return any(word in specialty.casefold() for word in FITTING_SPECIALTIES)


def _trained_ability(therapist: Actor, qualified: bool) -> str:
    """The higher of Medicine and Science, if either has a fitting specialty. Anyone else has only Empathy."""
    dots = {row.name: row.dots for row in therapist.sheet.abilities.values()}
    trained = {
        ability: dots.get(therapist.world.rulebook.present_name(ability), 0)
        for ability in ("Medicine", "Science")
        if qualified or _specialised(therapist, ability)
    }
    return max(trained, key=trained.__getitem__) if any(trained.values()) else "Empathy"


def therapists_pool(therapist: Actor, ability: str, difficulty: int, *, qualified: bool = False) -> pools.DicePool:
    if therapist.world.out_of_play(therapist.sheet):
        raise Refusal(f"{therapist.sheet.name} has no sanity left, and can treat nobody.")
    if not therapist.sheet.attributes:
        # An Endtimes character: a die for each ten of Psychoanalysis, or of Psychology at the layman's +1 (W16).
        trained, lay = (
            effective_of(therapist.sheet, skill, therapist.world) // 10 for skill in ("Psychoanalysis", "Psychology")
        )
        if trained >= max(1, lay):
            return pools.plain_pool("Psychoanalysis", trained, difficulty)
        return pools.plain_pool("Psychology", max(1, lay), difficulty).harder_by("untrained", 1)
    if ability == AS_TRAINED:
        ability = _trained_ability(therapist, qualified)
    if ability != "Empathy" and not qualified and not _specialised(therapist, ability):
        raise Refusal(f"{ability} needs a specialty such as Psychiatry. Anyone can try Empathy.", "ability")
    pool = pools.from_sheet(
        therapist.sheet, ["Manipulation", therapist.world.rulebook.present_name(ability)], difficulty
    )
    return pool.harder_by("Empathy", ability == "Empathy")


def preview_therapy(therapist: Actor, *, ability: str = "Empathy", **_: object) -> None:
    """Preview the therapist's pool, without the difficulty that the patient's derangement adds."""
    pool = therapists_pool(therapist, ability, track.difficulty(Derangement("", 0)))
    therapist.say("dots.therapists_pool", label=pool.label, dice=pool.size, difficulty=pool.difficulty)


def treat(
    patient: Actor,
    *,
    derangement: str = "",
    therapist: Actor | None = None,
    pool: int | None = None,
    ability: str = "Empathy",
    qualified: bool = False,
) -> None:
    """Treat the named derangement, or else the worst (W6). `qualified`: the keeper accepts the specialty."""
    derangement = derangement or max(patient.sheet.derangements.values(), key=lambda row: row.dots).name
    key, row = _derangement(patient.sheet, derangement)
    if (therapist is None) == (pool is None) or therapist is patient:
        raise Refusal("Name another character as the therapist, or give a pool.", "therapist")
    effects.start_cooldown(patient, clock.MONTH, "counselled_lately")
    if therapist:
        dice = therapists_pool(therapist, ability, track.difficulty(row), qualified=qualified)
    else:
        dice = pools.plain_pool("Therapy", pool or 0, track.difficulty(row))
    if not pools.attempt(therapist or patient, dice).successes:
        return patient.say("therapy.nothing")
    others = {other: kept for other, kept in patient.sheet.derangements.items() if other != key or row.dots > 1}
    patient.change(derangements=others | ({key: replace(row, dots=row.dots - 1)} if row.dots > 1 else {}))
    patient.say("dots.eased" if row.dots > 1 else "dots.cured", name=row.name, dots=row.dots - 1)


def degenerate(actor: Actor, *, difficulty: int = DEGENERATION, derangement: str = "") -> None:
    """Roll Conscience after a misdeed. A failure costs 1 Humanity, and a botch also 1 Conscience."""
    conscience = actor.sheet.virtues["conscience"]
    rolled = pools.attempt(actor, pools.plain_pool("Conscience", conscience, difficulty))
    if rolled.successes:
        return actor.say("dots.remorse")
    track.lose_humanity(actor, derangement=derangement)
    if rolled.outcome == "botch":
        actor.change(virtues=actor.sheet.virtues | {"conscience": conscience - 1})
        actor.say("edit.changed", label="Conscience", before=conscience, after=conscience - 1)
