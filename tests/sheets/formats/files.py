"""Small files of our own invention, and ways to look at what they become."""

import json

from rules.percentile.ruleset import PERCENTILE
from rules.percentile.skills import values
from sheets.formats.recognise import read
from tests.rules.stage import WORLD

CLASSIC = """\
MABEL QUARRIE, age 47, Tide Clerk
STR 13 CON 12 SIZ 14 INT 15 POW 11
DEX 10 APP 9 EDU 16 SAN 42 HP 13
Damage Bonus: +1D4.
Weapons: Boat Hook 45%, damage 1D8+1D4
.32 Revolver 35%, damage 1D8
Spells: Count the Drowned, Still the Water.
Skills: Archaeology 25%, Climb 10%, Credit Rating 30%, Library Use 55%, Read Tide Tables 80%.
"""
SEVENTH = """\
The Sluice Warden, a drowned thing
STR 120 CON 74 SIZ 110 DEX 45 INT 30
APP — POW 65 EDU — SAN — HP 18
DB: +2D6 Build: 3 Move: 5/11 swimming MP: 12
Attacks per round: 2
Fighting 55% (27/11), damage 1D8 + DB
Dodge 22% (11/4)
Armor: 4-point weed and rust.
Skills: Listen 10%, Stealth 60%.
Sanity Loss: 1/1D8 Sanity points to see it.
Keeper note: it fears bells. Spells: Hush.
"""


def investigator(**changes):
    def skill(name, value, subskill=None):
        return {"name": name, "value": str(value)} | ({"subskill": subskill} if subskill else {})

    figures = {"STR": 44, "CON": 55, "SIZ": 60, "INT": 70, "POW": 60, "DEX": 50, "APP": 45, "EDU": 93}
    figures |= {"HitPts": 8, "HitPtsMax": 11, "MagicPts": 9, "Sanity": 51, "Luck": 35, "Move": 7}
    gun = {"name": "Pocket gun", "skillname": "Handgun", "damage": "1d8", "range": "15 yards", "attacks": "1 (3)"}
    skills = [
        skill("Climb", 20),
        skill("Credit Rating", 45) | {"occupation": "true"},
        skill("Fighting", 60, "Brawl"),
        skill("Firearms", 40, "Handgun"),
        skill("Firearms", 35, "Rifle/Shotgun"),
        skill("Science", 30, "Geology"),
        skill("Science", 1, "None"),
        skill("Survival", 25, "None"),
        skill("Language (Other)", 30, "Welsh"),
        skill("Misc", 15, "Dowsing"),
    ]
    sections = {
        "PersonalDetails": {"Name": "Zoë Прайс", "Age": "31", "Occupation": "Surveyor", "Portrait": "cGljdHVyZQ=="},
        "Characteristics": {key: str(figure) for key, figure in figures.items()},
        "Skills": {"Skill": skills},
        "Weapons": {"weapon": gun | {"ammo": "8", "malf": "99"}},
        "Backstory": {"description": "Tall\r\nStooped", "injurues": "A bad knee", "people": None},
        "Possessions": {"item": [{"description": "Theodolite"}]},
        "Cash": None,
    }
    return {"Investigator": sections | changes}


def item(kind, name, root="system", **system):
    return {"_id": name, "type": kind, "name": name, root: system}


def actor(kind="character", items=(), root="system", **system):
    figures = {"str": 50, "con": 60, "siz": 50, "int": 70, "pow": 55, "dex": 65, "app": 40, "edu": 75}
    body = {
        "characteristics": {key: {"value": figure} for key, figure in figures.items()},
        "attribs": {"hp": {"value": "9", "max": None}, "san": {"value": 47}, "mp": {"value": None}},
    }
    return {"name": "Ines Calloway", "type": kind, root: body | system, "items": list(items)}


def everyone(content, world=None, **options):
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    return read(content, world or PERCENTILE.world(), **options).characters


def one(content, world=None, **options):
    [character] = everyone(content, world, **options)
    return character


def skills(sheet, *names):
    return [values.value_of(sheet, name, WORLD) for name in names]


def arms(sheet):
    return [
        (w.name, values.value_of(sheet, w.skill or w.name, WORLD), w.damage, w.bonus) for w in sheet.weapons.values()
    ]
