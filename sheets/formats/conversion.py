"""Making a sheet of a record, by the same edits that a person would send."""

import re
from copy import deepcopy
from random import Random

from rules.core.dice import Dice
from rules.core.formulas import Cost
from rules.core.play import Actor, Play
from rules.core.refusal import Refusal
from rules.core.sentences import worded
from rules.core.sheet import CHARACTERISTICS, SPELL_COSTS, UNKNOWN_COST, Sheet, Spell, plain
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.sanity import traits
from sheets.editing import edit
from sheets.fields import LONGEST_LINE, MOST_ROWS, first_fault
from sheets.formats import doubts
from sheets.formats.reading import Imported
from sheets.formats.record import Record
from sheets.formats.skills import Skills
from sheets.formats.weapons import weapon_row
from sheets.percentile.serializers import spell_cost
from sheets.registry import sheet_type
from sheets.rows import Patch
from sheets.serializers import SheetSerializer

HIGHEST = 999


def convert(source: Record, world: World) -> Imported:
    """`source` is left as it is, so that it can be corrected and converted again."""
    if not sheet_type(world).uses_percentile_formats:
        game = f"{world.ruleset.name} {worded('campaign', world)}"
        raise Refusal(f"This is a percentile character, as in Call of Cthulhu, and a {game} cannot take one.")
    record = deepcopy(source)
    try:
        doubted = record.doubts + ([] if record.native else doubts.about_figures(record))
        sheet = _built(record, world)
    except Refusal as refusal:
        raise Refusal(f"The character at {record.place} does not fit on a sheet. {refusal}") from None
    notes = list(dict.fromkeys(record.notes))
    return Imported(sheet, record.kind, notes, record.portrait, record.edition, doubts=doubted, record=source)


def _built(record: Record, world: World) -> Sheet:
    """Three edits, in order: skill defaults depend on characteristics, and maximum SAN depends on skills."""
    lengths = len(record.skills), len(record.attacks), len(record.spells), len(record.gear)
    for kind, length in zip(("skills", "weapons", "spells", "possessions"), lengths, strict=True):
        if length > MOST_ROWS:
            raise Refusal(f"It has more than {MOST_ROWS} {kind}.")
    sheet = newcomer(record.row_name("the character", record.name), world, creature=record.creature)
    sheet = edited(sheet, {"characteristics": _characteristics(record), **details(record)}, world)
    skills = Skills(record, sheet, world)
    rows = {
        "weapons": [weapon_row(attack, record, skills) for attack in record.attacks],  # first, as they add skills
        "skills": skills.rows(),
        "spells": [_spell(spell, record, world) for spell in record.spells],
        "gear": [{"name": record.row_name("a possession", name), "quantity": count} for name, count in record.gear],
    }
    sheet = edited(sheet, rows, world)
    state = _health(record, sheet) | _mind(record, sheet, world)
    _note_what_follows(record, sheet)
    record.notes += ["The backstory and other details are in the private notes."] * bool(record.private)
    notes = {"private_notes": "\n\n".join(record.private), "keeper_notes": "\n\n".join(record.secret)}
    return edited(sheet, state | notes, world)


def edited(sheet: Sheet, patch: Patch, world: World) -> Sheet:
    serializer = SheetSerializer(data={key: value for key, value in patch.items() if value not in ("", [], None)})
    if not serializer.is_valid():
        raise Refusal(first_fault(serializer.errors))
    actor = Actor(sheet, Play(world, Dice(Random())))
    edit(actor, serializer.validated_data, building=True)
    return actor.sheet


def _characteristics(record: Record) -> dict[str, int | None]:
    found = {key: record.figures[key] for key in CHARACTERISTICS if key in record.figures}
    if record.edition == 7:
        education = found.get("edu", 0)
        found = {key: figure // 5 for key, figure in found.items()}
        record.notes.append("From 7th edition: the characteristics were divided by 5, and Build was dropped.")
        if education > 90:
            found["edu"] = education - 72
            record.notes.append(f"EDU {education} became {found['edu']}: above 90, each point is a whole one.")
    if not (record.creature or record.native) and (lacks := [key for key in CHARACTERISTICS if key not in found]):
        record.notes.append(f"No figure is given for {', '.join(lacks).upper()}.")
    return dict.fromkeys(CHARACTERISTICS) | {key: record.within(key.upper(), found[key], 0, HIGHEST) for key in found}


def details(record: Record) -> Patch:
    texts = {key: record.fitted(f"The {key}", text, LONGEST_LINE) for key, text in record.details.items()}
    if not (years := re.fullmatch(r"([0-9]{1,9})(?: years(?: old)?)?", age := texts.get("age", ""))):
        record.set_aside("The age", age)
    given = {key: record.figures[key] for key in ("move", "armour") if key in record.figures}
    return {
        **texts,
        **{key: record.within(key.capitalize(), figure, 0, HIGHEST) for key, figure in given.items()},
        "age": years and int(years[1]),
        "san_loss": record.parsed("The SAN loss", record.san_loss, lambda cost: str(Cost.parse(cost))),
        "description": record.description,
    }


def _spell(spell: Spell, record: Record, world: World) -> Patch:
    """The rulebook's cost comes before the file's. A cost that neither gives is unknown."""
    name = record.row_name("a spell", spell.name)
    row: Patch = {"name": name} | ({"notes": spell.notes} if spell.notes else {})
    listed = world.rulebook.spells.get(plain(name))
    for key in SPELL_COSTS:
        cost = record.parsed(f"The {key.upper()} cost of {name}", getattr(spell, key), spell_cost) or UNKNOWN_COST
        if not listed:
            row[key] = cost
        elif cost not in (UNKNOWN_COST, getattr(listed, key)):
            record.notes.append(f"{name} has the rulebook's cost, and not the one given here.")
    return row


def _health(record: Record, sheet: Sheet) -> Patch:
    """Wounds are kept, and so are hit points that CON and SIZ do not account for."""
    given, ours = record.figures, figures.max_hp(sheet)
    body = [given[key] for key in ("con", "siz") if key in given]
    theirs = sum(body) // (5 * len(body)) if body and record.edition == 7 else ours
    current = given.get("hp", given.get("max_hp", theirs))
    most = max(current, given.get("max_hp", theirs))
    extra = record.within("Extra HP", most - theirs, -HIGHEST, HIGHEST) if most != ours else 0
    maximum = max(0, ours + extra)
    if extra and not record.native:
        record.notes.append(f"HP differ from what CON and SIZ give by {extra:+}, which is kept as extra HP.")
    if maximum != most:
        record.notes.append(f"Maximum HP {most} became {maximum}, from CON and SIZ.")
    left = current < most and {"current": record.within("HP", maximum - (most - current), figures.LOWEST_HP, HIGHEST)}
    return {"extra_hp": extra, "hp": left or None}


def _mind(record: Record, sheet: Sheet, world: World) -> Patch:
    given = record.figures
    limits = {"san": traits.max_san(sheet, world), "order": 10, "disorder": 10, "mp": figures.max_mp(sheet)}
    label = {"san": "SAN", "mp": "MP", "order": "Order", "disorder": "Disorder"}
    held = {key: record.within(label[key], given[key], 0, most) for key, most in limits.items() if key in given}
    mp, san = held.pop("mp", None), held.pop("san", None)
    patch: Patch = {} if mp is None else {"mp": {"current": mp}}
    if san is None and record.kind == "npc" and not (record.creature or record.native):
        record.notes.append("No SAN is given, so this character has none.")
    return patch if san is None and record.kind == "pc" else patch | {"sanity": {"current": san, **held}}


def _note_what_follows(record: Record, sheet: Sheet) -> None:
    for roll, source in figures.NAMED_ROLLS.items():
        printed, ours = record.figures.get(roll.lower()), figures.named_roll(sheet, roll)
        if printed and printed != ours:
            record.notes.append(f"{roll} {printed} became {ours or 'none'}: here it follows from {source.upper()}.")
    bonus = figures.damage_bonus(sheet) or "0"
    if record.damage_bonus and record.damage_bonus.lstrip("+") != bonus.lstrip("+"):
        record.notes.append(f"The damage bonus {record.damage_bonus} became {bonus}, from STR and SIZ.")
