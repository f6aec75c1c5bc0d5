"""A sheet as a stat block, which the reader takes back as it stands."""

import re
from collections.abc import Iterable
from textwrap import fill

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS, SPELL_COSTS, UNKNOWN_COST, Sheet, Spell, Weapon, plain
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.combat import weapons
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.sanity import traits
from rules.percentile.skills import values
from sheets.formats.stat_block.cells import LABEL
from sheets.formats.stat_block.headings import FILLER
from sheets.formats.stat_block.lists import PROSE
from sheets.formats.stat_block.ratings import NOT_A_NAME
from sheets.formats.stat_block.sections import FIELDS, LISTS
from sheets.registry import sheet_type

WIDTH = 100
WORD = r"(?:[A-Z][A-Za-z]{1,3}\. )?[^\W\d_]+(?:['’/-][^\W\d_]+)*"
CALIBRE = r"(?:\.\d{2,3}(?:-\d\d)?|\d\d?(?:mm|-gauge)) "
PLAIN_NAME = re.compile(rf"(?:{CALIBRE})?{WORD}(?: {WORD}){{0,4}}(?: \d\d?| \({WORD}(?: {WORD}){{0,2}}\))?")
SECTION_WORDS = "|".join((LISTS | FIELDS).values())
READER_WORDS = re.compile(
    rf"(?i)(?:^|[.\d] )(?:{SECTION_WORDS}|and|or|none|n/?a|nil|varies|notes?|description|traits)\b"
    rf"|\b(?:damage|dmg|dam|pulp|aged?|attacks? per|back\w+|{FILLER})\b"
)
PART_OF_A_SENTENCE = re.compile(r"^[^A-Z.\d].* [A-Z]|\. |\d$")
IN_A_LIST = (NOT_A_NAME, PART_OF_A_SENTENCE)
NOT_A_TITLE = re.compile(r"(?i)^\.|^(?:jr|sr|esq|md|phd)\b")
BONUS = {"none": "", "half": " + ½db", "full": " + db"}


def write(sheet: Sheet, world: World) -> str:
    if not sheet_type(world).uses_percentile_formats:
        raise Refusal("A stat block is for percentile characters.")
    scores = [f"{key.upper()} {sheet.characteristics.get(key, '—')}" for key in CHARACTERISTICS]
    mind, bonus = sheet.sanity, figures.damage_bonus(sheet)
    sanity = [f"SAN {traits.san(sheet, world)}", f"Order {mind.order}", f"Disorder {mind.disorder}"]
    pools = ("HP", sheet.hp, figures.max_hp(sheet)), ("MP", figures.current_mp(sheet, world), figures.max_mp(sheet))
    points = [
        *(f"{label} {now}" + f"/{most}" * (now != most) for label, now, most in pools),
        f"Move {sheet.move}",
        *(sanity[: 3 if world.options.traits else 1] if mind.has_san else ["SAN —"]),
    ]
    gear = (_name(thing.name) + f" x{thing.quantity}" * (thing.quantity != 1) for thing in sheet.gear.values())
    age = "" if sheet.age is None else f"age {sheet.age}"
    lines = [
        ", ".join(filter(None, (_name(sheet.name, [NOT_A_TITLE]), age, _name(sheet.occupation, [NOT_A_TITLE])))),
        "Rules: Endtimes" + (", creature" if sheet.creature else ""),
        "  ".join(scores),
        "  ".join(points),
        f"Damage Bonus: {'none' if bonus == '0' else bonus}" if bonus else "",
        f"Armour: {sheet.armour}" if sheet.armour else "",
        "Weapons:" if sheet.weapons else "",
        *(f"  {_weapon(sheet, weapon, world)}" for weapon in sheet.weapons.values()),
        _listed("Skills", _skills(sheet, world)),
        _listed("Spells", map(_spell, sheet.spells.values())),
        _listed("Equipment", gear),
        f"Sanity Loss: {sheet.san_loss}" if sheet.san_loss else "",
    ]
    return "\n".join(filter(None, lines)) + "\n"


def _name(name: str, doubts: Iterable[re.Pattern[str]] = IN_A_LIST) -> str:
    """In quotation marks if the reader could take any of it for something else."""
    name = " ".join(name.split())
    doubted = any(doubt.search(name) for doubt in (LABEL, READER_WORDS, *doubts))
    if not name or (PLAIN_NAME.fullmatch(name) and not doubted):
        return name
    return "“" + re.sub("[“”]", '"', name) + "”"


def _listed(label: str, entries: Iterable[str]) -> str:
    """Wrapped between entries, never inside one."""
    listed = ", ".join(entry.replace(" ", "\0") for entry in entries)
    lines = fill(f"{label}:\0{listed}.", WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return lines.replace("\0", " ") if listed else ""


def _skills(sheet: Sheet, world: World) -> list[str]:
    """The skills to print: those that differ from a new character's defaults and are not on a weapon's line."""
    ordinary = replace(newcomer("", world, creature=sheet.creature), characteristics=sheet.characteristics)
    shown = {plain(weapons.skill_of(weapon)) for weapon in sheet.weapons.values()}
    return [
        f"{_name(skill.name)} {value}%"
        for skill in sorted(sheet.skills.values(), key=lambda skill: plain(skill.name))
        if plain(skill.name) not in shown
        for value in [values.value(sheet, skill, world)]
        if not ordinary.skill_id(skill.name)
        or value != values.value_of(ordinary, skill.name, world)
        or (value and skill.start)
    ]


def _weapon(sheet: Sheet, weapon: Weapon, world: World) -> str:
    parts = [
        f"{_name(weapon.name)} {values.value_of(sheet, weapons.skill_of(weapon), world)}%",
        f"damage {weapon.damage}{BONUS[weapon.bonus]}",
        weapon.skill and f"skill {_name(weapon.skill)}",
        weapon.range and f"range {weapon.range} yards",
        weapon.shots != "1" and f"shots {weapon.shots}",
        weapon.holds and f"holds {weapon.holds}",
        weapon.malfunction < 100 and f"malfunction {weapon.malfunction}",
        weapon.impales and "impales",
        weapon.small and "small",
        weapon.automatic and "bursts",
    ]
    return ", ".join(str(part) for part in parts if part)


def _spell(spell: Spell) -> str:
    costs = [f"{getattr(spell, key)} {key.upper()}" for key in SPELL_COSTS if getattr(spell, key) != "0"]
    name = _name(spell.name, (*IN_A_LIST, PROSE))
    if all(getattr(spell, key) == UNKNOWN_COST for key in SPELL_COSTS):
        return name
    return f"{name} ({', '.join(costs) or '0 MP'})"
