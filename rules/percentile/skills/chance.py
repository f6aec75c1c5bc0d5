"""A percentile chance, stored as labelled parts from which both its value and its explanation are derived."""

from collections import Counter
from collections.abc import Container
from enum import StrEnum
from fractions import Fraction
from math import floor
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.core import effects
from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS, Gear, Sheet, Skill, plain
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.combat import limbs
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import plain_family

DIVISORS = {"full": 1, "half": 2, "fifth": 5}
SHAKEN, BALKING = "shaken", "balking"  # the effects of a state's cost: half skill, and a lost action (T24)
GLYPHS = {2: "½", 3: "⅓", 4: "¼", 5: "⅕", 8: "⅛"}


class Outcome(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @classmethod
    def of(cls, succeeded: bool) -> "Outcome":
        return cls.SUCCESS if succeeded else cls.FAILURE

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.CRITICAL, Outcome.SUCCESS)


class Chance(Struct, frozen=True):
    label: str
    base: int
    skill: str | None = None  # what a success ticks
    caps: tuple[tuple[str, int], ...] = ()
    bonuses: tuple[tuple[str, int | Fraction], ...] = ()
    divisors: tuple[tuple[str, int], ...] = ()
    doublings: tuple[str, ...] = ()
    malfunction: int = 100  # a roll at or over it fumbles, whatever the chance

    def plus(self, label: str, bonus: int | Fraction) -> Self:
        return replace(self, bonuses=(*self.bonuses, (label, bonus))) if bonus else self

    def divided(self, label: str, divisor: int) -> Self:
        return replace(self, divisors=(*self.divisors, (label, divisor))) if divisor != 1 else self

    def doubled(self, label: str) -> Self:
        return replace(self, doublings=(*self.doublings, label))

    @property
    def value(self) -> int:
        """Caps, then bonuses, then multipliers, and one rounding (S1)."""
        figure: int | Fraction = self.base
        for _, cap in self.caps:
            figure = min(figure, cap)
        for _, bonus in self.bonuses:
            figure += bonus
        figure *= 2 ** len(self.doublings)
        for _, divisor in self.divisors:
            figure //= divisor
        return floor(figure) if figure > 0 else 0

    @property
    def unhindered(self) -> int:
        """Its value with no penalty and no fraction. Caps still hold."""
        return replace(self, bonuses=tuple(each for each in self.bonuses if each[1] > 0), divisors=()).value

    def critical(self, world: World) -> int:
        """The highest roll that is a critical success."""
        return max(1, self.value // world.thresholds.critical_divisor) if self.value else 0

    @property
    def parts(self) -> list[str]:
        return [
            f"{self.label} {self.base}",
            *(f"held to {cap} by {label}" for label, cap in self.caps if cap < self.base),
            *(f"{float(bonus):+g} {label}" for label, bonus in self.bonuses),
            *(f"×2 {label}" for label in self.doublings),
            *(f"×{GLYPHS.get(divisor, f'1/{divisor}')} {label}".strip() for label, divisor in self.divisors),
        ]

    def outcome(self, roll: int, world: World, *, delicate: bool = False) -> Outcome:
        """A `delicate` roll, such as work on a mind, fumbles on the highest rolls whatever the skill (S2)."""
        if roll >= self.malfunction or (roll >= world.thresholds.fumble_from and (delicate or roll > self.value)):
            return Outcome.FUMBLE
        if roll > self.value:
            return Outcome.FAILURE
        return Outcome.CRITICAL if roll <= self.critical(world) else Outcome.SUCCESS

    def odds(self, world: World) -> dict[str, Fraction]:
        counts = Counter(self.outcome(roll, world) for roll in range(1, 101))
        return {outcome.value: Fraction(counts[outcome], 100) for outcome in Outcome}

    def degrees(self, roll: int, world: World) -> int:
        """Degrees of success: 1 within the chance, 2 within a fifth of it, 3 within a fifth of that."""
        if not self.outcome(roll, world).succeeded:
            return 0
        critical = self.critical(world)
        return 1 + (roll <= critical) + (roll <= critical // world.thresholds.critical_divisor)


def best_gear(sheet: Sheet, skill: Skill) -> Gear | None:
    """Of the things in use that cover a skill, only the best counts (S14)."""
    own, wider = plain(skill.name), plain_family(skill.name)
    for gear, covered in sheet.gear_in_use:
        if own in covered or wider in covered:
            return gear
    return None


def of_skill(sheet: Sheet, name: str, world: World, *, inlink: bool = False, with_gear: bool = True) -> Chance:
    return of_row(sheet, values.named(sheet, name, world), world, inlink=inlink, with_gear=with_gear)


def of_row(sheet: Sheet, skill: Skill, world: World, *, inlink: bool = False, with_gear: bool = True) -> Chance:
    caps = tuple(values.caps(sheet, skill, world, inlink=inlink).items())
    chance = Chance(skill.name, values.value(sheet, skill, world), skill.name, caps)
    gear = best_gear(sheet, skill) if with_gear else None
    if sheet.effects or sheet.secret_effects:
        chance, gear = _under_effects(chance, gear, sheet, world)
    return chance.plus(gear.name, gear.rating) if gear else chance


def _under_effects(chance: Chance, gear: Gear | None, sheet: Sheet, world: World) -> tuple[Chance, Gear | None]:
    if torn := effects.find(sheet, "torn", world):
        chance = chance.plus("for acting against their nature", -torn.amount)
    if shaken := effects.find(sheet, SHAKEN, world):
        chance = chance.divided(f"in {shaken.about}", 2)
    for limb, state in limbs.hindering(sheet, world, chance.label).items():
        useless = replace(chance, caps=(*chance.caps, (f"a useless {limb}", 0)))
        chance, gear = (useless, None) if state == "useless" else (chance.divided(f"for a hurt {limb}", 2), gear)
    return chance, gear


def adjusted(sheet: Sheet, world: World) -> Container[str]:
    """The ids of the skills whose chance might differ from their effective value. For most it cannot."""
    kinds = ("torn", SHAKEN, *limbs.KINDS)
    if any(effect.kind in kinds and effects.lasts(effect, world) for effect in sheet.effects.values()):
        return sheet.skills
    covered = {plain_family(name) for gear in sheet.gear.values() for name in gear.skills}
    return {key for key, skill in sheet.skills.items() if plain_family(skill.name) in covered} if covered else ()


def of_characteristic(sheet: Sheet, name: str, times: int = 5) -> Chance:
    figure = figures.characteristic(sheet, name)
    if figure is None:
        raise Refusal(f"This character has no {name.upper()}.", "skill")
    return Chance(f"{name.upper()}×{times}", sheet.characteristics[name] * times, caps=(("Braincase", figure * times),))


def by_name(sheet: Sheet, name: str, world: World, *, times: int = 5, **manner: bool) -> Chance:
    """Whatever a person may ask to roll: a skill, a characteristic, Idea, Know or Luck."""
    if plain(name) in CHARACTERISTICS:
        return of_characteristic(sheet, plain(name), times)
    if (title := name.strip().title()) in figures.NAMED_ROLLS:
        figure = figures.named_roll(sheet, title)
        if figure is None:
            raise Refusal(f"This character has no {title} roll.", "skill")
        return Chance(title, figure)
    return of_skill(sheet, values.require(sheet, name, world).name, world, **manner)


def rollable(sheet: Sheet, world: World) -> list[str]:
    """The names that `by_name` knows."""
    skills = sorted((s.name for s in sheet.skills.values() if values.available(sheet, s, world)), key=str.casefold)
    named = [name for name, source in figures.NAMED_ROLLS.items() if source in sheet.characteristics]
    return [*(key.upper() for key in CHARACTERISTICS if key in sheet.characteristics), *named, *skills]
