"""Building a pool of D10s from a sheet, and rolling it."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from msgspec import structs

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, plain
from rules.storyteller import counting, health
from rules.storyteller.counting import Rolled
from rules.storyteller.dots import VIRTUES, lore_title
from rules.storyteller.results import PoolRoll

USUAL = 6
HARDEST = 10


class Trait(NamedTuple):
    name: str
    dots: int
    group: str = ""


@dataclass(frozen=True)
class DicePool:
    """Kept as its labelled parts, like a percentile chance."""

    label: str
    parts: tuple[tuple[str, int], ...]
    raw_difficulty: int = USUAL
    harder: tuple[str, ...] = ()  # why the difficulty is what it is

    def plus(self, label: str, dice: int) -> Self:
        return replace(self, parts=(*self.parts, (label, dice))) if dice else self

    def harder_by(self, label: str, amount: int) -> Self:
        if not amount:
            return self
        return replace(self, raw_difficulty=self.raw_difficulty + amount, harder=(*self.harder, f"{amount:+} {label}"))

    @property
    def size(self) -> int:
        return max(0, sum(dice for _, dice in self.parts))

    @property
    def difficulty(self) -> int:
        """W4."""
        return max(2, min(self.raw_difficulty, HARDEST))


def plain_pool(label: str, dice: int, difficulty: int = USUAL) -> DicePool:
    return DicePool(label, ((label, dice),), difficulty)


def traits(sheet: Sheet) -> dict[str, Trait]:
    """All that can go into a pool, by its plain name."""
    mind = sheet.dot_sanity
    found = [
        *(Trait(key.title(), dots, "attribute") for key, dots in sheet.attributes.items()),
        *(Trait(row.name, row.dots, row.group) for row in sheet.abilities.values()),
        *(Trait(lore_title(row.name), row.dots, "knowledge") for row in sheet.lores.values()),
        *(Trait(VIRTUES[key], dots) for key, dots in sheet.virtues.items()),
        Trait("Willpower", mind.willpower.permanent),
        Trait("Humanity", mind.humanity),
        *(Trait(row.name, row.dots) for row in (*sheet.backgrounds.values(), *sheet.traits.values())),
    ]
    named: dict[str, Trait] = {}
    for trait in found:
        named.setdefault(plain(trait.name), trait)
    return named


def from_sheet(sheet: Sheet, names: list[str], difficulty: int, *, wounds: bool = True) -> DicePool:
    """Wounds take dice only from a pool with an attribute in it (W11)."""
    known = traits(sheet)
    if unknown := [name for name in names if plain(name) not in known]:
        raise Refusal(f"There is nothing called “{unknown[0]}” on this sheet.")
    chosen = [known[plain(name)] for name in names]
    pool = DicePool(" + ".join(each.name for each in chosen), tuple(each[:2] for each in chosen), difficulty)
    for trait in chosen:
        if trait.group == "knowledge" and not trait.dots:
            raise Refusal(f"{trait.name} is a Knowledge, and cannot be rolled untrained.")
        if trait.group == "skill" and not trait.dots:
            pool = pool.harder_by("untrained", 1)
    if not wounds or all(trait.group != "attribute" for trait in chosen):
        return pool
    if (lost := health.penalty(sheet.damage)) is None:
        raise Refusal("This character is incapacitated.")
    return pool.plus(health.level(sheet.damage), -lost)


def spend_willpower(actor: Actor) -> None:
    will = actor.sheet.dot_sanity.willpower
    if not will.temporary:
        raise Refusal("There is no Willpower left to spend.")
    actor.change_dots(willpower=structs.replace(will, temporary=will.temporary - 1))
    actor.say("pool.willpower", left=will.temporary - 1)


def explain(actor: Actor, pool: DicePool) -> None:
    parts = ", ".join(f"{label} {dice}" for label, dice in pool.parts)
    why = [*pool.harder, *([f"{pool.raw_difficulty} in all"] if pool.raw_difficulty > HARDEST else [])]
    difficulty = f"{pool.difficulty} ({', '.join(why)})" if why else pool.difficulty
    actor.say("pool.made", parts=parts, dice=pool.size, difficulty=difficulty)


def throw(
    actor: Actor, pool: DicePool, *, specialty: bool = False, bought: int = 0, is_amount: bool = False
) -> tuple[list[int], Rolled]:
    """`is_amount`: damage or a soak, which neither fails nor botches (W13)."""
    options = actor.world.options
    mode = options.specialty if specialty else ""
    explain(actor, pool)
    faces = actor.throw_together(pool.size, 10, pool.label)
    chains = [[face] for face in faces]
    while mode.startswith("reroll") and (tens := [chain for chain in chains if chain[-1] == 10]):
        for chain, face in zip(tens, actor.throw_together(len(tens), 10, "the specialty"), strict=True):
            chain.append(face)
            faces.append(face)
    tallies = [counting.tally(chain, pool.difficulty, mode) for chain in chains]
    hits, ones = sum(tally[0] for tally in tallies), sum(tally[1] for tally in tallies)
    rolled = counting.settle(hits, ones, bought, options)
    shown = ", ".join(map(str, faces)) or "No dice"
    outcome = "success" if is_amount else rolled.outcome
    actor.say(f"pool.{outcome}", faces=shown, hits=hits, ones=ones, successes=rolled.successes)
    return faces, rolled


def attempt(actor: Actor, pool: DicePool, *, specialty: bool = False, bought: int = 0) -> Rolled:
    """Make the action's main roll, and report it as the event's result."""
    actor.report(PoolRoll(pool.label, pool.size, pool.difficulty, pool.raw_difficulty, specialty, bought))
    faces, rolled = throw(actor, pool, specialty=specialty, bought=bought)
    if len(faces) > pool.size and actor.world.options.specialty == "reroll":
        actor.report(PoolRoll(free_rerolls=len(faces) - pool.size))
    if "successes" in actor.rulings:
        successes = actor.ruled("successes", rolled.successes)
        rolled = Rolled(successes, "success" if successes else "failure")
    actor.report(PoolRoll(faces=faces, successes=rolled.successes, outcome=rolled.outcome))
    return rolled
