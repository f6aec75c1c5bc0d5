"""Other editions' skills, under our names."""

import re

from rules.core.sheet import Sheet, plain
from rules.core.world import World
from rules.percentile.skills import catalogue, values
from sheets.formats.languages import ENGLISH, SKILLS, english_skill, folded
from sheets.formats.record import Rating, Record
from sheets.rows import Patch

OURS = {plain(name): ours for name, ours in ENGLISH["ours"].items()}
# 7th edition's families, and what we call a subject of each if the rulebook does not list it.
UNLISTED = {"science": ["{}"], "art craft": ["Art ({})"], "fighting": [], "firearms": []}
CUSTOM = "Not on our list, and kept as skills of their own"
CREDIT = "credit rating"
LANGUAGE = re.compile(r"(?:(own|other|native) )?languages?\b(?: ?\((own|other)\))?(.*)", re.I)


def is_skill(name: str, world: World) -> bool:
    """Whether we know it for a skill, of ours or of another edition."""
    return bool(our_names(name, world)) or folded(name.partition("(")[0]) in SKILLS


def _listed(name: str, world: World) -> list[str]:
    """What the campaign's rulebook calls that skill, if it has it."""
    spellings = world.rulebook.former_spellings | catalogue.spellings(world)
    for key in plain(name.replace(".", " ")), plain(english_skill(name)):
        if key in spellings:
            return [spellings[key]]
    return [spellings[plain(ours)] for ours in OURS.get(key, []) if plain(ours) in spellings]


def our_names(name: str, world: World, edition: int = 7) -> list[str]:
    """Our name or names for an imported skill. Empty for one that we do not know."""
    if listed := _listed(name, world):
        return listed
    name = english_skill(name)
    key = plain(name)
    if key == CREDIT:  # money in 7th edition, and standing before it
        return ["Wealth" if edition == 7 else catalogue.reputation("Society")]
    if re.sub("^(?:ancient|classical|old) ", "", key) in ENGLISH["tongues"]["names"]:
        return [f"Language ({name})"]
    if match := LANGUAGE.fullmatch(name):
        tongue, marked = re.subn(r"(?i)\b(own|native)\b", "", match[3])
        whose = "Own" if marked else (match[1] or match[2] or "").title().replace("Native", "Own")
        tongue = " ".join(re.sub(r"[():,;]", " ", tongue).split())
        return [f"{whose} Language ({tongue})".strip() if tongue else f"{whose or 'Other'} Language"]
    if key.startswith("pilot ") and not re.search("[(:<]", name):
        return [f"Pilot ({name[6:]})"]
    head, _, subject = name.replace(":", "(", 0 if "(" in name else 1).partition("(")
    head, subject = plain(head), subject.strip().removesuffix(")").strip()
    if subject and head in UNLISTED:
        return _listed(subject, world) or [form.format(subject) for form in UNLISTED[head]]
    return [catalogue.with_subject(name)] if subject and head in catalogue.FAMILIES else []


class Skills:
    """The skill rows of one record. Weapons add theirs."""

    def __init__(self, record: Record, sheet: Sheet, world: World) -> None:
        self.record, self.sheet, self.world = record, sheet, world
        self.found: dict[str, Rating] = {}
        self.renamed: list[str] = []
        # Names that map to one skill go first, so that an explicit Hide wins over Stealth (Hide and Sneak).
        for rating in sorted(record.skills, key=lambda rating: len(self.names(rating.name))):
            names = [self._language(name, rating.value) for name in self.names(rating.name)]
            for name in names:
                self.add(rating._replace(name=name))
            if plain(names[0]) != plain(rating.name):
                self.renamed.append(f"{rating.name[:100]} to {' and '.join(names)[:100]}")

    def names(self, name: str) -> list[str]:
        name = " ".join(name.split())
        if self.record.native:
            return [name]
        return our_names(name, self.world, self.record.edition) or [english_skill(name)]

    def _language(self, name: str, value: int) -> str:
        """Where the source does not say, the first language that reaches EDU×5 is the character's own."""
        if not self.record.native and name.startswith("Language ("):
            fluent = min(90, catalogue.default(self.sheet, "Own Language", self.world)) or 100
            has_one = any(key.startswith("own language ") for key in self.found)
            return ("Own " if value >= fluent and not has_one else "Other ") + name
        return name

    def value(self, name: str) -> int | None:
        return rating.value if (rating := self.found.get(plain(name))) else None

    def add(self, rating: Rating) -> None:
        name = self.record.fitted("The name of a skill", rating.name)
        if plain(name) == plain(catalogue.REPUTATION):
            name = catalogue.reputation("Society")
        if self.found.setdefault(plain(name), rating._replace(name=name)).value != rating.value:
            self.record.set_aside(f"A second figure for {name}", f"{rating.value}%", "was not used")

    def rows(self) -> list[Patch]:
        record, sheet, world, rows, raised = self.record, self.sheet, self.world, [], []
        for name, value, occupational, ticked in self.found.values():
            row = sheet.skills.get(sheet.skill_id(name) or "")
            default = values.start(sheet, row, world) if row else catalogue.default(sheet, name, world)
            if record.edition == 7 and value < default:
                raised.append(f"{name} {value} to {default}")
                value = default
            value = record.within(name, value, 0, 999)
            rows.append({"name": name, "value": value, "occupational": occupational, "ticked": ticked})
        custom = [name for name, *_ in self.found.values() if not (record.native or our_names(name, world))]
        changes = {"Skills renamed": self.renamed, "Skills raised to our defaults": raised, CUSTOM: custom}
        record.notes += [f"{what}: {', '.join(names)}." for what, names in changes.items() if names]
        return rows
