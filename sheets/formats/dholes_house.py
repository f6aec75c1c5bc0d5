"""An investigator exported from The Dhole's House, which is always 7th edition."""

from base64 import b64decode

from rules.core.sheet import CHARACTERISTICS, plain
from rules.core.world import World
from sheets.formats.known import KNOWN
from sheets.formats.node import Node
from sheets.formats.record import Attack, Rating, Record

KEYS = KNOWN["dholes_house"]
FIGURES = {key: key for key in CHARACTERISTICS} | KEYS["figures"]


def recognises(document: Node) -> bool:
    return "Investigator" in document


def read(document: Node, world: World) -> Record:
    investigator = document["Investigator"]
    record = Record(investigator.path, kind="pc")
    _figures(record, investigator["Characteristics"])
    _person(record, investigator["PersonalDetails"])
    for skill in investigator["Skills.Skill"].rows():
        _skill(record, skill)
    record.attacks = [_attack(record, row) for row in investigator["Weapons.weapon"].rows() if row["name"].text()]
    for row in investigator["Possessions.item"].rows():
        record.carry(row.flat().removeprefix("description "))
    record.description = investigator["Backstory.description"].long_text()
    for key, node in investigator["Backstory"].others("description"):
        record.keep_private(KEYS["backstory"].get(key.lower(), key.capitalize()), node.flat())
    for key in KEYS["private"]:
        record.keep_private(key, investigator[key].flat())
    for _, node in investigator.others(*KEYS["read"], *KEYS["private"]):
        record.set_aside(node.path, node.flat())
    return record


def _figures(record: Record, figures: Node) -> None:
    record.figures = {ours: value for key, ours in FIGURES.items() if (value := figures[key].number()) is not None}
    if record.figures.keys().isdisjoint(CHARACTERISTICS):
        raise figures.refuse("an object with STR, CON and the other characteristics")
    record.damage_bonus = figures["DamageBonus"].text().upper()[:20]
    for _, node in figures.others(*FIGURES, *KEYS["worked_out"]):
        record.set_aside(node.path, node.flat())


def _person(record: Record, person: Node) -> None:
    record.name = person["Name"].text()
    record.details = {ours: person[key].text() for key, ours in KEYS["details"].items()}
    for key, node in person.others("Name", "Portrait", *KEYS["details"]):
        record.keep_private(key, node.flat())
    try:
        record.portrait = b64decode(person["Portrait"].long_text().rpartition(",")[2]) or None
    except ValueError:
        record.notes.append("The portrait is damaged, and was left out.")


def _skill(record: Record, skill: Node) -> None:
    name, subject, value = skill["name"].text(), skill["subskill"].text(), skill["value"].number()
    if value is None or not (name or subject):
        return record.set_aside(skill.path, skill.flat())
    if subject:
        name = subject if plain(name) in ("misc", "") else f"{name} ({subject})"
    elif skill["subskill"].value and plain(name) != "language own":
        if value <= KEYS["highest_untouched"].get(plain(name), 1):
            return None
        record.notes.append(f"{name[:100]} has points but no subject.")
        name += " (unnamed)" if any(rating.name == name for rating in record.skills[-5:]) else ""
    return record.skills.append(Rating(name, value, skill["occupation"].flag()))


def _attack(record: Record, weapon: Node) -> Attack:
    """`skillname` is only the subject, as Sword for Fighting (Sword). `regular` is a copy that can go stale."""
    subject = weapon["skillname"].text()
    skill = next((r.name for r in record.skills[:300] if r.name == subject or r.name.endswith(f"({subject})")), "")
    return Attack(
        weapon["name"].text(),
        chance=None if skill else weapon["regular"].number(),
        skill=skill or subject,
        damage=(damage := weapon["damage"].text()),
        adds="" if "db" in damage.lower() else "none",
        range=weapon["range"].text(),
        shots=weapon["attacks"].text(),
        holds=weapon["ammo"].text(),
        malfunction=weapon["malf"].text(),
    )
