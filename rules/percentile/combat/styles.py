"""Styles of Martial Arts, and the Extras that they carry (C6)."""

from collections import Counter

from rules.core.sheet import Extra, Sheet
from rules.core.world import World
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import default, family
from rules.percentile.skills.chance import Chance, of_skill

MARTIAL_ARTS = "Martial Arts"
FIRST_EXTRAS = 25

EXTRAS = {
    "Training": "3D6 at or over DEX, CON or STR raises it by 1.",
    "Tumble": "A Martial Arts roll takes the harm out of a throw or a fall.",
    "Bar/Throw/Sweep": "An attack that puts an opponent on the ground.",
    "Intimidate": "POW, or a fifth of the skill, against an opponent's POW.",
    "Combination": "A block that brings one chosen attack, for free.",
    "Deadly Strike": "One chosen attack that doubles its dice.",
    "Double Strike": "One more attack for an action, each at a smaller share of skill.",
    "Double Block": "One more parry in a round, each at a smaller share of skill.",
    "Block Weapon": "Bare hands can parry weapons.",
    "Centering": "5 SAN, up to the SAN score.",
    "Path": "A passed SAN check raises the SAN score by 5.",
    "No Mind": "An action and a roll bring a calm that counts as Survival.",
}


def styles(sheet: Sheet, world: World) -> dict[str, int]:
    """The value of each that has been learned past its default, by skill id."""
    found = {key: values.value(sheet, s, world) for key, s in sheet.skills.items() if family(s.name) == MARTIAL_ARTS}
    return {key: value for key, value in found.items() if value > default(sheet, MARTIAL_ARTS, world)}


def points(value: int) -> int:
    return value // 10 if value >= FIRST_EXTRAS else 0


def unspent(sheet: Sheet, world: World) -> dict[str, int]:
    spent = Counter(extra.style for extra in sheet.extras.values())
    return {style: points(value) - spent[style] for style, value in styles(sheet, world).items()}


def is_artist(sheet: Sheet, world: World) -> bool:
    return world.options.martial_arts != "off" and bool(styles(sheet, world))


def chance(sheet: Sheet, world: World, style: str | None = None) -> Chance:
    """The Martial Arts chance of the given style, or else of the character's best."""
    names = [sheet.skills[key].name for key in ([style] if style else styles(sheet, world))] or [MARTIAL_ARTS]
    return max((of_skill(sheet, name, world) for name in names), key=lambda each: each.value)


def known(sheet: Sheet, world: World, name: str) -> list[Extra]:
    """The character's usable Extras of this name, those of the highest-rated style first."""
    found = [extra for extra in sheet.extras.values() if extra.name == name]
    if not found or world.options.martial_arts != "extras":
        return []
    learned = styles(sheet, world)
    return sorted((extra for extra in found if extra.style in learned), key=lambda extra: -learned[extra.style])


def tries(sheet: Sheet, world: World, name: str) -> int:
    """C7: taken n times in one style, Double Strike or Double Block gives n + 1."""
    return 1 + max(Counter(extra.style for extra in known(sheet, world, name)).values(), default=0)
