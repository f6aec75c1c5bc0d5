"""Reading every stat block in a paste."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from rules.core.sheet import CHARACTERISTICS
from rules.core.world import World
from sheets.formats import doubts, known
from sheets.formats.conversion import convert
from sheets.formats.damage import DICE
from sheets.formats.reading import Imported, Reading
from sheets.formats.record import Doubt, Record
from sheets.formats.stat_block import entries, lists, ratings, tables
from sheets.formats.stat_block.blocks import Block, blocks, fill, settle
from sheets.formats.stat_block.cells import HALF_AND_FIFTH
from sheets.formats.stat_block.headings import Heading, headings
from sheets.formats.stat_block.lines import closed_up, lines
from sheets.formats.stat_block.page import Body, Page, Span
from sheets.formats.stat_block.sections import FIELDS, LISTS, Section, sections

COST = re.compile(rf"(?i)(?<![\w/+])({DICE}\s?/\s?{DICE})(?:\s(?:sanity|san)(?:\spoints?)?\b)?")
ARMOUR = re.compile(r"(?i)\s?(\d{1,4})(?![\dD%/])(?:[- ]?(?:points?|pts?)\b)?")
ARMOUR_IN_WORDS = re.compile(r"(?i)[^\d.;\n]{0,40}[ (](\d{1,3})[- ](?:points?|pts?)\b(?! of damage| per| each)")
ARMOUR_WORN = re.compile(r"(?i)\barmou?r\s(\d\d?)\b|\b(\d\d?)[- ]points? (?:of )?armou?r")
NOTHING = re.compile(r"(?i)\s{0,9}(?:none\b|n/a|-(?=\n))")
FIELD = re.compile(r"\s?((?:(?! \w+:)[^\n\t])+)(?<![ ,;])")  # up to another on its line
NATURAL_WEAPON = re.compile(r"(?i)\b(?:bite|claw|paw|tentacle|talon|beak|sting|gore|trample|pseudopod)s?\b|^fighting$")
SEVENTH = re.compile(rf"(?i)\d ?%?,? ?{HALF_AND_FIFTH.pattern}|D\d+[-+\d )]{{0,8}}[x*] ?5\b")
HIGHEST_HUMAN = 30


def read(text: str, world: World, edition: int | None = None) -> Reading | None:
    """None if the text has no stat block."""
    page = Page(tables.unfolded(lines(text)))
    characters: list[Imported] = []
    found, strays = blocks(page)
    for block, title in zip(found, headings(page, found), strict=True):
        for run in strays:
            if title.start <= run.start < title.span[1]:
                settle(page, block, run)
        if block.cells.keys().isdisjoint(("pow", "siz")):
            known.refuse_other_games("\n".join(page.line(at).printed for at, _ in page.lines(*title.span)), world)
        characters += _characters(page, block, title, world, edition)
    if len(characters) == 1 and _fits(only := characters[0]):
        only.read_lines = page.read_lines(found[0].start, len(page.text), text)
    return Reading("Stat block", characters) if characters else None


def _fits(character: Imported) -> bool:
    """Whether its sheet took all that was understood, with nothing in doubt or set aside."""
    assert character.record
    return not character.doubts and character.sheet.keeper_notes == "\n\n".join(character.record.secret).strip()


def _characters(page: Page, block: Block, title: Heading, world: World, edition: int | None) -> Iterator[Imported]:
    """A table's characters share all but their own row or column."""
    body = _read_sections(page, title.span, title.start, title.record, world, block.count)
    for column in range(block.count):
        record = replace(deepcopy(title.record), name=title.name_of(column), details={})
        if block.members:
            row = Page(entries.own_lines(block.members[column], world))
            _read_sections(row, (0, len(row.text)), 0, record, world)
        record.details = title.record.details | record.details
        fill(page, record, block, column)
        own = {name: chances[column] for name, chances in body.by_column.items()}
        record.skills = [skill._replace(value=own.get(skill.name, skill.value)) for skill in record.skills]
        record.attacks = [replace(attack, chance=own.get(attack.name, attack.chance)) for attack in record.attacks]
        record.edition = edition or _edition(record, block, page.text[title.start : title.span[1]])
        record.creature = record.creature if record.native else _is_creature(record, block)
        yield convert(record, world)


def _read_sections(page: Page, span: Span, start: int, record: Record, world: World, columns: int = 1) -> Body:
    """Read from `start` on. Whatever is then left of the span goes to the keeper."""
    body = Body(page, start, span[1], columns, world)
    prose: set[int] = set()
    for section in sections(body.text, start):
        _section(body, section, record)
        if section.kind in ("secret", "prose"):
            prose.update(page.line(at).number for at, _ in page.lines(section.label, section.end))
    doubts.keep_unread(record, page.left_over(*span), page.text[span[0] : span[1]], prose)
    return body


def _section(body: Body, section: Section, record: Record) -> None:
    kind, label, start, end = section
    if kind in LISTS or kind in FIELDS:
        body.claim(label, start)
    if kind in LISTS and (nothing := NOTHING.match(body.text, start, end)):
        body.claim(*nothing.span())
    elif kind in FIELDS and (value := FIELD.match(body.text, start, end)):
        _field(body, kind, value.span(1), record)
    elif kind == "spells":
        record.spells += [lists.spell(body, *span) for span in lists.items(body, section, strict=True)]
    elif kind == "gear":
        for first, last in lists.items(body, section, strict=False):
            body.claim(first, last)
            record.carry(closed_up(body.source[first:last]))
    elif kind == "armour" and "armour" not in record.figures:
        if points := ARMOUR.match(body.text, start, end):
            body.claim(*points.span())
        if points := points or ARMOUR_IN_WORDS.match(body.text, start, end):
            record.figures["armour"] = int(points[1])
    elif kind == "san_loss" and not record.san_loss and (cost := COST.search(body.text, start, min(end, start + 200))):
        record.san_loss = cost[1]
        body.claim(*cost.span())
    if kind in ("gear", "armour") and (worn := ARMOUR_WORN.search(body.text, start, end)):
        record.figures.setdefault("armour", int(worn[1] or worn[2]))
    if kind not in ("secret", "prose", "spells", "gear"):
        ratings.read(body, section, record)


def _field(body: Body, kind: str, span: Span, record: Record) -> None:
    words = body.words(*span)
    if kind != "rules" and not record.details.get(kind):
        record.details[kind] = words
        body.claim(*span)
    elif kind == "rules" and words.lower() in ("endtimes", "endtimes, creature"):
        record.native, record.creature = True, words.lower().endswith("creature")
        body.claim(*span)


def _edition(record: Record, block: Block, text: str) -> int:
    """Guess the edition. High scores don't prove 7th, as 6th's monsters have them, so check Build, HP and MP first."""
    given = record.figures
    body = [given[key] for key in ("con", "siz") if key in given]
    scores = [given[key] for key in CHARACTERISTICS if key in given]
    if record.native or (max(scores, default=0) <= 21 and "build" not in block.cells):
        return 6
    if "build" in block.cells or SEVENTH.search(text):
        return 7
    if body and given.get("max_hp"):
        return 7 if given["max_hp"] < 0.45 * sum(body) / len(body) else 6
    if given.get("mp") and "pow" in given:
        return 7 if given["mp"] == given["pow"] // 5 else 6
    if min((given[key] for key in ("app", "edu") if key in given), default=0) > HIGHEST_HUMAN:
        return 7
    record.doubts.append(Doubt("Nothing shows the edition for certain. Check that it is right.", about="edition"))
    return 7 if all(score % 5 == 0 for score in scores) else 6


def _is_creature(record: Record, block: Block) -> bool:
    """Books omit APP and EDU for minor humans too, so a creature needs another sign, such as claws or a SAN loss."""
    if "edu" in record.figures or record.figures.get("san"):
        return False
    bestial = any(NATURAL_WEAPON.search(attack.name) for attack in record.attacks)
    dashes = {"app", "edu"} <= block.cells.keys() - record.figures.keys()
    return bestial or dashes or block.rolled or bool(record.san_loss)
