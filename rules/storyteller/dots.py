"""What a sheet keeps in dots and boxes."""

import re

from msgspec import Struct

ATTRIBUTES = {
    "physical": ("strength", "dexterity", "stamina"),
    "social": ("charisma", "manipulation", "appearance"),
    "mental": ("perception", "intelligence", "wits"),
}
ABILITY_GROUPS = ("talent", "skill", "knowledge")
ATTRIBUTE_NAMES = tuple(name for names in ATTRIBUTES.values() for name in names)
VIRTUES = {"conscience": "Conscience", "self_control": "Self-Control", "courage": "Courage"}


def lore_subject(name: str) -> str:
    """People write “Vampire”, “Vampire Lore” and “Lore: Vampire” for the same thing."""
    match = re.fullmatch(r"(?i)(.+) lore|lore ?[:(] ?([^)]+)\)?", name)
    return (match[1] or match[2]) if match else name


def lore_title(name: str) -> str:
    return f"{lore_subject(name)} Lore"


class Rating(Struct, frozen=True):
    """A Lore, a background, or a trait of the table's own such as a Discipline."""

    name: str
    dots: int = 0


class Ability(Struct, frozen=True):
    name: str
    dots: int = 0
    specialty: str = ""
    group: str = "talent"


class Derangement(Struct, frozen=True):
    name: str
    dots: int = 1
    linked_to: tuple[str, ...] = ()  # the ids of full derangements whose extra dot was placed here


class Pool(Struct, frozen=True):
    """Points that are spent and regained, such as blood."""

    name: str
    current: int = 0
    max: int = 10


class Damage(Struct, frozen=True):
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0


class Willpower(Struct, frozen=True):
    permanent: int = 5
    temporary: int = 5


class DotSanity(Struct, frozen=True):
    permanent: int = 10
    temporary: int = 10
    humanity: int = 7
    willpower: Willpower = Willpower()
    foul: bool = False  # has a foul inner presence, so Humanity can stay at 0
    owed: tuple[str, ...] = ()  # dots to place: "" for a plain one, or the id of the derangement that was full (W7)
