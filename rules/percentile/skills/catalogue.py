"""Skills' names, and what each starts at. The list itself is the rulebook's."""

from functools import lru_cache

from rules.core.rulebook import ListedSkill
from rules.core.sheet import Sheet, plain
from rules.core.world import World
from rules.percentile.skills import defaults

MYTHOS = "Cthulhu Mythos"
BRAINCASE = "Braincase"
LISE = "LiSe"
REPUTATION = "Reputation"

# These are learned by subject, as in `Art (Painting)`.
WITH_SUBJECTS = ("Art", "Craft", "Familiarity", "Martial Arts", "Other Language", "Own Language", "Pilot", REPUTATION)
FAMILIES = {plain(name): name for name in WITH_SUBJECTS}
BACKGROUND_REPUTATION = 20
SOCIAL = frozenset({"Bargain", "Fast Talk", "Persuade", REPUTATION})


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    return name.partition(" (")[0]


@lru_cache(maxsize=1024)
def plain_family(name: str) -> str:
    return plain(family(name))


def subject(name: str) -> str:
    return name.partition(" (")[2].removesuffix(")")


def reputation(group: str) -> str:
    return f"{REPUTATION} ({group})"


def with_subject(name: str) -> str:
    """A typed name, tidied: `art: Painting` is `Art (Painting)`."""
    name = " ".join(name.split())
    for opening, closing in ("(", ")"), ("<", ">"), (":", ""):
        head, found, tail = name.partition(opening)
        if found and plain(head) in FAMILIES:
            return f"{FAMILIES[plain(head)]} ({tail.removesuffix(closing).strip()})"
    return name


def spellings(world: World) -> dict[str, str]:
    """Every listed skill and family of skills, by its `plain` name."""
    return world.rulebook.spellings | FAMILIES


def spelled(name: str, world: World) -> str:
    """A typed name as the list has it: `lise` is `LiSe`."""
    name = with_subject(name)
    if " (" in name and family(name) in WITH_SUBJECTS:
        return name
    return world.rulebook.spellings.get(plain(name)) or FAMILIES.get(plain(name), name)


def listing(name: str, world: World) -> ListedSkill | None:
    """The rulebook's row for a skill, or else for its family."""
    return world.rulebook.skills.get(name) or world.rulebook.skills.get(family(name))


def default(sheet: Sheet, name: str, world: World) -> int:
    if not (listed := listing(name, world)):
        return 0
    written = listed.default
    if sheet.citizenship == "illegal" and listed.illegal is not None:
        written = listed.illegal
    elif sheet.background != "urban" and (by_background := getattr(listed, sheet.background)) is not None:
        written = by_background
    return written if isinstance(written, int) else defaults.parse(written).of(sheet.characteristics)
