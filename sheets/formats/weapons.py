"""Attacks as weapon rows, each with a skill that gives its printed chance."""

import re

from rules.core.renaming import renamed
from rules.core.rulebook import UNARMED
from rules.core.sheet import Weapon, plain
from rules.core.world import World
from rules.percentile.combat import weapons
from sheets.fields import LONGEST_LINE
from sheets.formats import damage
from sheets.formats.known import KNOWN
from sheets.formats.languages import GUNS, any_of, english_skill, folded
from sheets.formats.record import Attack, Rating, Record
from sheets.formats.skills import Skills, our_names
from sheets.rows import Patch

GUN_NAMES = {skill: rf"(?:{any_of(words)})s?(?![a-z])" for skill, words in GUNS.items()}
GUN_NAMES["Handgun"] += r"|(?:\d|mm) auto(?:matic)?s?\b"
NOT_A_SHOT = re.compile(r"\b(butt|whip|club|bayonet)\b")
CALIBRE = re.compile(r"\.\d+|\d+(?= ?mm)")
POINTED = re.compile(r"knife|dagger|switchblade|spear|rapier|bayonet|stiletto")
NATURAL = re.compile(r"\b(unarmed|brawl|fist|punch)\b")
BLANK = ("", "-", "–", "—", "0", "n/a", "none", "touch", "melee")
RANGE = re.compile(r"(?: ?\d{1,5} ?(?P<unit>y(?:ar)?ds?|y|f(?:ee|oo)?t|'|m|met(?:er|re)s?)?\.? ?(?:/(?!$)|$)){1,9}")
YARDS = {"f": 1 / 3, "'": 1 / 3, "m": 1.0936}


def weapon_row(attack: Attack, record: Record, skills: Skills) -> Patch:
    name = record.row_name("a weapon", attack.name)
    gun = "" if record.native else _gun(attack)
    printed = _printed_figures(record, attack, name)
    model = Weapon(name) if record.native else _model(attack, gun, skills.world)
    row = {key: getattr(model, key) for key in ("range", "shots", "holds", "malfunction")} | printed
    row |= _damage(record, attack, model, "" if gun else damage.printed_bonus(record, skills.sheet), skills.world)
    if gun and "range" not in printed:
        row["range"] = "/".join(model.range.split("/")[: row["damage"].count("/") + 1])
    if row["bonus"] == "half" and not row["range"] and not record.native:
        row["range"] = weapons.new("Thrown rock", skills.world).range
        record.notes.append(f"{name} is thrown, and has no range: it is given {row['range']} yards.")
    borrows = gun and not {"range", "holds"} <= printed.keys()
    if borrows and model.name != weapons.new(attack.name, skills.world).name:
        listed = plain(model.name) in skills.world.rulebook.weapons
        source = f"the catalogue's {model.name}" if listed else f"a usual {gun.lower()}"
        record.notes.append(f"{name} takes the figures that it lacks from {source}.")
    skill = _skill(attack, name, renamed(gun or model.skill, skills.world.rulebook.former_spellings), skills)
    row |= {key: getattr(attack, key) or getattr(model, key) for key in ("impales", "small", "automatic")}
    return row | {"name": name, "skill": "" if skill == name else skill}


def _gun(attack: Attack) -> str:
    name = plain(attack.name)
    if NOT_A_SHOT.search(name):
        return ""
    if "/" in attack.damage and "shotgun" in plain(attack.skill):
        return "Shotgun"
    for words in folded(english_skill(attack.name)), folded(english_skill(attack.skill)):
        for skill, signs in GUN_NAMES.items():
            if re.search(signs, words) and (skill, words[-13:]) != ("Shotgun", "rifle shotgun"):
                return skill
    return ""


def _model(attack: Attack, gun: str, world: World) -> Weapon:
    if our_names(attack.name, world) == [world.rulebook.present_name("Fist/Punch")]:
        return weapons.new("Fist", world)
    if plain(attack.name) in world.rulebook.weapons:
        return weapons.new(attack.name, world)
    if gun:
        return _similar_gun(attack.name.lower(), gun, world)
    thrown = "throw" in plain(f"{attack.name} {attack.skill}")
    return Weapon(attack.name, bonus="half" if thrown else "full", impales=bool(POINTED.search(plain(attack.name))))


def _similar_gun(name: str, skill: str, world: World) -> Weapon:
    """One of its calibre, or else the usual model. Another era's rulebook may lack that, and have its own."""
    own = [it for it in weapons.catalogue(world) if it.is_firearm and weapons.usual_skill(it, world) == skill]
    if alike := [it for it in own if _same_calibre_and_kind(name, it.name.lower())]:
        return alike[0]
    model = KNOWN["gun_models"][skill]
    if plain(model) in world.rulebook.weapons:
        return weapons.new(model, world)
    return own[0] if own else weapons.new(model, world.ruleset.world())


def _same_calibre_and_kind(name: str, listed: str) -> bool:
    in_common = set(CALIBRE.findall(name)) & set(CALIBRE.findall(listed))
    return bool(in_common) and ("revolver" in listed or "revolver" not in name)


def _damage(record: Record, attack: Attack, model: Weapon, bonus: str, world: World) -> Patch:
    name = attack.name[:100]
    dice, adds, rest = damage.split(attack.damage)
    adds = adds or attack.adds or ("none" if record.native else "")
    if not dice and not rest and adds in ("half", "full") and plain(name) not in world.rulebook.weapons:
        dice = "0"  # it does the damage bonus alone
    elif not dice:
        dice = model.damage if model.name == weapons.new(name, world).name or model.name == "Fist" else "0"
        adds = model.bonus if dice != "0" else "none"
        if dice == "0" and name.lower() != "grapple":
            record.notes.append(f"{name} has no damage that can be rolled.")
    elif not adds and bonus and dice.endswith(bonus) and dice != bonus:
        dice, adds = dice.removesuffix(bonus), "full"
        record.notes.append(f"{name} had the damage bonus added already. It is now {dice} plus the bonus.")
    elif not adds and bonus and dice != model.damage:
        adds = "none"
        record.notes.append(f"{name} is printed without the damage bonus, and adds none.")
    elif not adds:
        # A second dice term may be another character's damage bonus, as when a table's characters share weapons.
        adds = "none" if dice.count("D") > 1 else model.bonus
    notes = record.fitted(f"The note on {name}", " ".join((rest, attack.notes)), LONGEST_LINE)
    return {"damage": dice, "bonus": adds, "notes": notes}


def _printed_figures(record: Record, attack: Attack, name: str) -> Patch:
    readers: Patch = {"range": _yards, "shots": _shots, "holds": _count, "malfunction": lambda text: _count(text, 100)}
    given = {key: text for key in readers if (text := getattr(attack, key).strip().lower()) not in BLANK}
    found = {key: record.parsed(f"The figure for “{key}” of {name}", given[key], readers[key]) for key in given}
    return {key: figure for key, figure in found.items() if figure is not None}


def _yards(text: str) -> str:
    if not (match := RANGE.fullmatch(text)):
        raise ValueError
    scale = YARDS.get((match["unit"] or "y")[0], 1)
    yards = "/".join(str(max(1, round(int(band) * scale))) for band in re.findall(r"\d+", text))
    return "/".join(map(str, weapons.ranges(yards)))


def _shots(text: str) -> str:
    """7th edition's `1 (3)` and `1 or 2` are the careful rate, then the most. Ours is the most."""
    match = re.fullmatch(r"1 ?(?:\(|or )([23])\)?", text)
    weapons.rate(shots := match[1] if match else text)
    return shots


def _count(text: str, most: int = 999) -> int:
    if not 0 <= (count := 100 if text == "00" else int(text)) <= most:
        raise ValueError
    return count


def _skill(attack: Attack, name: str, usual: str, skills: Skills) -> str:
    """The weapon's skill: the usual one, or a skill of its own if the printed chance differs from that one's value."""
    names = skills.names(attack.skill or attack.name)
    chance = skills.value(names[0]) if attack.chance is None and attack.skill else attack.chance
    skill = usual if usual in names or (usual and not attack.skill) else names[0]
    is_unarmed = skills.world.rulebook.original_name(skill) in UNARMED
    if skills.record.native:
        skill = attack.skill or name
    elif is_unarmed and skills.names(attack.name) != [skill] and not NATURAL.search(plain(name)):
        skill = name  # Brawl covers knives and clubs, but Fist/Punch is for bare hands
    if chance is not None:
        skill = next((each for each in (skill, name) if skills.value(each) in (None, chance)), f"{name[:90]} (attack)")
        skills.add(Rating(skill, chance))
    elif skill == name:
        skills.record.notes.append(f"No chance is given for {name}.")
    return skill[:100]
