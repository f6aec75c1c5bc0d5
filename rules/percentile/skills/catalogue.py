"""The skill list, and what each skill starts at."""

from collections.abc import Callable
from functools import lru_cache

from rules.core.sheet import Sheet, plain

MYTHOS = "Cthulhu Mythos"
BRAINCASE = "Braincase"
LISE = "LiSe"
REPUTATION = "Reputation"

FIXED = {
    0: [
        "Anthropology", "Archaeology", "Astronomy", "Biology", "Chemistry", MYTHOS, "Electronics", "Geology",
        "Hightech Repair", "Hypertech", "Locksmith", "Martial Arts", "Meditation", "Operate Heavy Machine",
        "Other Language", "Pharmacy", "Physics", "Pilot", "Psychoanalysis", "Psychostructure", "Surgery",
    ],
    1: ["Disguise"],
    5: ["Art", "Bargain", "Craft", "Fast Talk", "Law", "Medicine", "Occult", "Psychology", "Ride"],
    10: [
        "Accounting", BRAINCASE, "Electrical Repair", "Head Butt", "Hide", "Natural History", "Navigate",
        "Photography", "Sneak", "Track",
    ],
    15: ["Conceal", "Machine Gun", "Persuade", "Submachine Gun"],
    20: ["Drive Auto", "Handgun", "History", "Mechanical Repair", "Smallfire"],
    25: ["Grapple", "Jump", "Kick", "Listen", "Rifle", "Spot Hidden", "Swim", "Throw"],
    30: ["First Aid", "Shotgun"],
    40: ["Climb"],
    50: ["Fist/Punch"],
}  # fmt: skip

WORKED_OUT: dict[str, Callable[[Sheet], int]] = {
    "Dodge": lambda sheet: 2 * sheet.characteristics.get("dex", 0),
    "Own Language": lambda sheet: 5 * sheet.characteristics.get("edu", 0),
    "Computer Use": lambda sheet: {"urban": 20, "marginal": 10, "offline": 0}[sheet.background],
    LISE: lambda sheet: (
        {"urban": 2, "marginal": 1, "offline": 0}[sheet.background] * sheet.characteristics.get("edu", 0)
    ),
    "Wealth": lambda sheet: 0 if sheet.citizenship == "illegal" else 20,
}

STARTS = {name: start for start, names in FIXED.items() for name in names}
STANDARD = sorted([*STARTS, *WORKED_OUT])
# These are learned by subject, as in `Art (Painting)`.
WITH_SUBJECTS = ("Art", "Craft", "Familiarity", "Martial Arts", "Other Language", "Own Language", "Pilot", REPUTATION)
SPELLINGS = {plain(name): name for name in (*STANDARD, *WITH_SUBJECTS)}
BACKGROUND_REPUTATION = 20
INFORMATIVE = frozenset({  # a form offers LiSe on these
    "Accounting", "Anthropology", "Archaeology", "Art", "Astronomy", "Bargain", "Biology", "Chemistry", "Computer Use",
    "Craft", "Electrical Repair", "Electronics", "First Aid", "Geology", "Hightech Repair", "History", "Hypertech",
    "Law", "Locksmith", "Mechanical Repair", "Medicine", "Natural History", "Navigate", "Occult", "Other Language",
    "Pharmacy", "Physics", "Psychoanalysis", "Psychology", "Surgery", MYTHOS,
})  # fmt: skip
SOCIAL = frozenset({"Bargain", "Fast Talk", "Persuade", REPUTATION})


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    return name.partition(" (")[0]


def subject(name: str) -> str:
    return name.partition(" (")[2].removesuffix(")")


def reputation(group: str) -> str:
    return f"{REPUTATION} ({group})"


def spelled(name: str) -> str:
    """A typed name as the list has it: `lise` is `LiSe`, and `art: Painting` is `Art (Painting)`."""
    name = " ".join(name.split())
    for opening, closing in ("(", ")"), ("<", ">"), (":", ""):
        head, found, tail = name.partition(opening)
        if found and SPELLINGS.get(plain(head)) in WITH_SUBJECTS:
            return f"{SPELLINGS[plain(head)]} ({tail.removesuffix(closing).strip()})"
    return SPELLINGS.get(plain(name), name)


def default(sheet: Sheet, name: str) -> int:
    name = family(name)
    return WORKED_OUT[name](sheet) if name in WORKED_OUT else STARTS.get(name, 0)
