"""Other editions' skills, under our names."""

import re

from rules.core.refusal import Refusal
from rules.core.rulebook import preset
from rules.core.sheet import Sheet, plain
from rules.core.world import World
from rules.percentile.skills import catalogue, values
from sheets.fields import MOST_ROWS
from sheets.formats.record import Rating, Record
from sheets.rows import Patch

OTHER_NAMES = {
    "LiSe": "library use, library",
    "Psychostructure": "hypnosis, hypnotism",
    "Hide": "stealth",
    "Sneak": "stealth, move quietly",
    "Fist/Punch": "brawl, brawling, fighting brawl, fighting unarmed, fist, fist brawl, fists, punch, unarmed",
    "Head Butt": "headbutt",
    "Handgun": "handguns, pistol",
    "Rifle": "rifle shotgun, shotgun rifle, rifles",
    "Shotgun": "rifle shotgun, shotgun rifle, shotguns",
    "Submachine Gun": "smg, sub machine gun",
    "Conceal": "sleight of hand",
    "Natural History": "natural world",
    "Archaeology": "archeology",
    "Cthulhu Mythos": "mythos",
    "Drive Auto": "drive automobile, drive car",
    "Electrical Repair": "elec repair, electr repair, electric repair",
    "Mechanical Repair": "mech repair",
    "Navigate": "navigation",
    "Operate Heavy Machine": "operate heavy machinery, op hv machine, opr hvy mch, op heavy machinery",
    "Own Language": "language own",
    "Other Language": "language other",
}
# Like those above, these are the names of the preset. Any other skill of a rulebook is matched as an edit matches it.
RENAMED: dict[str, list[str]] = {plain(name): [name] for name in preset("endtimes").skills}
for name, others in OTHER_NAMES.items():
    for other in others.split(", "):
        RENAMED.setdefault(other, []).append(name)

CREDIT = "credit rating"
LANGUAGE = re.compile(r"(?:(own|other|native) )?languages?\b(?: ?\((own|other)\))?(.*)", re.I)
# Older books list a language by its name alone.
TONGUES = re.compile(
    r"(ancient |classical |old )?(arabic|chinese|dutch|english|french|german|greek|hebrew|italian|japanese|latin"
    r"|portuguese|russian|sanskrit|spanish)"
)


def our_names(name: str, edition: int = 7) -> list[str]:
    """Our name or names for an imported skill. Empty for one that we do not know, which keeps its name."""
    key = plain(name.replace(".", " "))
    if key in RENAMED:
        return RENAMED[key]
    if key == CREDIT:  # money in 7th edition, and standing before it
        return ["Wealth" if edition == 7 else catalogue.reputation("Society")]
    if TONGUES.fullmatch(key):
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
    if not subject:
        return []
    known = RENAMED.get(plain(subject), [])
    if head in ("science", "sciences"):
        return known or [subject]
    if head in ("art craft", "art and craft", "arts crafts", "art & craft", "arts and crafts"):
        return known or [f"Art ({subject})"]
    if head in ("fighting", "firearms", "firearm"):
        return known
    return [catalogue.with_subject(name)] if head in catalogue.FAMILIES else []


class Skills:
    """The skill rows of one record. Weapons add theirs."""

    def __init__(self, record: Record, sheet: Sheet, world: World) -> None:
        self.record, self.sheet, self.world = record, sheet, world
        self.found: dict[str, Rating] = {}
        self.renamed: list[str] = []
        self.has_own_language = False
        if len(record.skills) > MOST_ROWS:
            raise Refusal(f"It has more than {MOST_ROWS} skills.")
        # Names that map to one skill go first, so that an explicit Hide wins over Stealth (Hide and Sneak).
        for rating in sorted(record.skills, key=lambda rating: len(self.names(rating.name))):
            names = [self._language(name, rating.value) for name in self.names(rating.name)]
            for name in names:
                self.add(rating._replace(name=name))
            if plain(names[0]) != plain(rating.name):
                self.renamed.append(f"{rating.name[:100]} to {' and '.join(names)[:100]}")

    def names(self, name: str) -> list[str]:
        name = " ".join(name.split())
        return [name] if self.record.native else our_names(name, self.record.edition) or [name]

    def _language(self, name: str, value: int) -> str:
        """Where the source does not say, the first language that reaches EDU×5 is the character's own."""
        if not self.record.native and name.startswith("Language ("):
            fluent = min(90, catalogue.default(self.sheet, "Own Language", self.world)) or 100
            name = ("Own " if value >= fluent and not self.has_own_language else "Other ") + name
        self.has_own_language |= name.startswith("Own Language (")
        return name

    def value(self, name: str) -> int | None:
        rating = self.found.get(plain(name))
        return rating.value if rating else None

    def add(self, rating: Rating) -> None:
        name = self.record.fitted("The name of a skill", rating.name)
        if plain(name) == plain(catalogue.REPUTATION):
            name = catalogue.reputation("Society")
        if self.found.setdefault(plain(name), rating._replace(name=name)).value != rating.value:
            self.record.set_aside(f"A second figure for {name}", f"{rating.value}%", "was not used")

    def rows(self) -> list[Patch]:
        record, rows, raised = self.record, [], []
        for name, value, occupational, ticked in self.found.values():
            row = self.sheet.skills.get(self.sheet.skill_id(name) or "")
            default = (
                values.start(self.sheet, row, self.world) if row else catalogue.default(self.sheet, name, self.world)
            )
            if record.edition == 7 and value < (floor := min(99, default)):
                raised.append(f"{name} {value} to {floor}")
                value = floor
            rows.append(
                {
                    "name": name,
                    "value": record.within(name, value, 0, 999),
                    "occupational": occupational,
                    "ticked": ticked,
                }
            )
        if self.renamed:
            record.notes.append(f"Skills renamed: {', '.join(self.renamed)}.")
        if raised:
            record.notes.append(f"Skills raised to our defaults: {', '.join(raised)}.")
        if not record.native and (custom := [name for name, *_ in self.found.values() if not our_names(name)]):
            record.notes.append(f"Not on our list, and kept as skills of their own: {', '.join(custom)}.")
        return rows
