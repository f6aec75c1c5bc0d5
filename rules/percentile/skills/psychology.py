"""Observing someone with Psychology, and the halved chances that follow for whoever loses (S12)."""

from rules.core import effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet, plain
from rules.core.world import World
from rules.percentile.results import Observation
from rules.percentile.skills.catalogue import SOCIAL, family
from rules.percentile.skills.chance import Chance, of_skill
from rules.percentile.skills.rolls import attempt
from rules.percentile.skills.values import effective_of

TRAINED = 26
MANIPULATING = SOCIAL | {"Psychology"}
DECEIVING_OR_RESISTING = MANIPULATING | {"Disguise", "POW"}


def trained(sheet: Sheet, world: World) -> bool:
    return effective_of(sheet, "Psychology", world) >= TRAINED


def may_be_halved(name: str, world: World) -> bool:
    """Whether `between` might halve this skill. Compares normalised names, as a sheet's lookup does."""
    name = world.rulebook.original_name(world.rulebook.spellings.get(plain(name), name))
    return any(f"{plain(name)} ".startswith(f"{plain(each)} ") for each in DECEIVING_OR_RESISTING)


def observe(observer: Actor, *, target: Actor, off_guard: bool = False, truth: str = "", lie: str = "") -> None:
    """A secret roll. The observer's log and sheet look the same whether they read the target or were fooled."""
    if target is observer:
        raise Refusal("Watch someone else.", "target")
    if bool(truth) != bool(lie):
        raise Refusal("Write both readings or neither: one alone would give the result away.", "lie")
    sees = attempt(observer, of_skill(observer.sheet, "Psychology", observer.world)).succeeded
    alert = not off_guard and trained(target.sheet, target.world)
    notices = alert and attempt(target, of_skill(target.sheet, "Psychology", target.world)).succeeded
    result = {(True, True): "mutual", (False, False): "unsure", (True, False): "analysed", (False, True): "fooled"}
    reading = result[sees, notices]
    observer.report(Observation(reading=reading))
    observer.say(f"observe.{reading}_really", "keeper")

    if reading == "mutual":
        observer.say("observe.mutual", "told", other=target.known_as)
        target.say("observe.mutual", "told", other=observer.known_as)
    elif reading == "unsure":
        observer.say("observe.unsure", "told", other=target.known_as)
    else:
        observer.say("observe.read", "told", other=target.known_as)
        if truth:
            observer.say("observe.detail", "told", detail=truth if sees else lie)
        effects.begin(observer, Effect("read", about=target.known_as), f"read-{target.id}")
        effects.end(observer, f"fooled-{target.id}")
        effects.end(target, f"analysed-{observer.id}")
        halved, by = (target, observer) if sees else (observer, target)
        effects.begin(halved, Effect(reading, about=by.sheet.name), f"{reading}-{by.id}", secret=True)
        if notices:
            target.say("observe.misleads", "told", other=observer.known_as)


def between(actor: Actor, other: Actor, chance: Chance) -> Chance:
    """Halve the chance if the actor has been analysed or fooled by `other`, but never twice (S17)."""
    name = family(chance.skill) if chance.skill else chance.label.partition("×")[0]
    name = actor.world.rulebook.original_name(name)
    for kind, names in ("analysed", DECEIVING_OR_RESISTING), ("fooled", MANIPULATING):
        if name in names and effects.find(actor.sheet, f"{kind}-{other.id}", actor.world):
            return chance.divided("against this person", 2)
    return chance
