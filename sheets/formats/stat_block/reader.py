"""Reading every stat block in a paste."""

import re
from copy import deepcopy
from dataclasses import replace

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from rules.core.world import World
from sheets.formats.conversion import convert
from sheets.formats.damage import DICE
from sheets.formats.reading import MOST_TEXT, Imported, Reading, check_count
from sheets.formats.record import Record
from sheets.formats.stat_block import lists, ratings
from sheets.formats.stat_block.blocks import Block, blocks, fill, settle
from sheets.formats.stat_block.body import Body
from sheets.formats.stat_block.cells import HALF_AND_FIFTH
from sheets.formats.stat_block.headings import Heading, heading
from sheets.formats.stat_block.page import Page, named
from sheets.formats.stat_block.sections import FIELDS, LISTS, Section, sections

COST = re.compile(rf"(?i)(?<![\w/+])({DICE}\s?/\s?{DICE})(?:\s(?:sanity|san)(?:\spoints?)?\b)?")
ARMOUR = re.compile(r"(?i)\s?(\d{1,4})(?![\dD%/])(?:[- ]?(?:points?|pts?)\b)?")
ARMOUR_IN_WORDS = re.compile(r"(?i)[^\d.;\n]{0,40}[ (](\d{1,3})[- ](?:points?|pts?)\b(?! of damage| per| each)")
NOTHING = re.compile(r"(?i)\s{0,9}(?:none\b|n/a|-(?=\n))")
FIELD = re.compile(r"\s?([^\n\t]*[^\n\t ,;])")
NATURAL_WEAPON = re.compile(r"(?i)\b(?:bite|claw|paw|tentacle|talon|beak|sting|gore|trample|pseudopod)s?\b|^fighting$")
HIGHEST_HUMAN = 30


def read(text: str, world: World, edition: int | None = None) -> Reading:
    if len(text) > MOST_TEXT or len((page := Page(text)).text) > 2 * MOST_TEXT:
        raise Refusal(f"That is over {MOST_TEXT:,} letters of text. Paste only the stat blocks.")
    if not (found := blocks(page)):
        raise Refusal(
            "No character was found on any line. A stat block needs characteristics under their English labels, "
            "as in STR 12 CON 14 SIZ 13, and a JSON file starts with a brace."
        )
    headings, floor = [], 0
    for block in found:
        settle(page, block)
        headings.append(heading(page, block, floor))
        floor = block.end
    check_count(sum(block.count for block in found))
    edges = [0, *(each.start for each in headings[1:]), len(page.text)]
    strays = [run for block in found for run in block.later]
    characters = []
    for block, title, start, end in zip(found, headings, edges, edges[1:], strict=False):
        for run in strays:
            if title.start <= run.start < end:
                settle(page, block, run)
        characters += _characters(page, block, title, (start, end), world, edition)
    return Reading("Stat block", characters)


def _characters(
    page: Page, block: Block, title: Heading, span: tuple[int, int], world: World, edition: int | None
) -> list[Imported]:
    """A table's characters share all but their figures."""
    shared = Record(f"line {page.line(block.start)}", details=title.details)
    body = Body(page, title.start, span[1], block.count)
    for section in sections(body.text):
        _section(body, section, shared)
    lines, text = page.left_over(*span)
    if lines:
        shared.secret.append(text)
        shared.notes.append(
            f"Text that was not understood, or has no field here, is in the keeper's notes: {named(lines)}."
        )
    characters = []
    for column in range(block.count):
        record = deepcopy(shared) if block.count > 1 else shared
        record.name = title.name_of(column)
        fill(record, block, column)
        own = {name: chances[column] for name, chances in body.by_column.items()}
        record.skills = [skill._replace(value=own.get(skill.name, skill.value)) for skill in record.skills]
        record.attacks = [replace(attack, chance=own.get(attack.name, attack.chance)) for attack in record.attacks]
        record.edition = edition or _edition(record, block, page.text[title.start : span[1]])
        record.creature = record.creature if record.native else _is_creature(record, block)
        characters.append(convert(record, world))
        characters[-1].edition = record.edition
    return characters


def _section(body: Body, section: Section, record: Record) -> None:
    kind, label, start, end = section
    if kind in LISTS or kind in FIELDS:
        body.claim(label, start)
    if kind in LISTS and (nothing := NOTHING.match(body.text, start, end)):
        body.claim(*nothing.span())
    elif kind in FIELDS and (value := FIELD.match(body.text, start, end)):
        _field(body, kind, value, record)
    elif kind == "spells":
        record.spells += [lists.spell(body, *span) for span in lists.items(body, section, strict=True)]
    elif kind == "gear":
        record.gear += [body.take(*span) for span in lists.items(body, section, strict=False)]
    elif kind == "armour" and "armour" not in record.figures:
        if points := ARMOUR.match(body.text, start, end):
            body.claim(*points.span())
        if points := points or ARMOUR_IN_WORDS.match(body.text, start, end):
            record.figures["armour"] = int(points[1])
    elif kind == "san_loss" and not record.san_loss and (cost := COST.search(body.text, start, min(end, start + 200))):
        record.san_loss = cost[1]
        body.claim(*cost.span())
    if kind not in ("secret", "prose", "spells", "gear"):
        ratings.read(body, section, record)


def _field(body: Body, kind: str, value: re.Match[str], record: Record) -> None:
    start, end = value.span(1)
    if another := re.compile(r",? \w+:").search(body.text, start, end):
        end = another.start()
    if kind != "rules" and not record.details.get(kind):
        record.details[kind] = body.take(start, end)
    elif kind == "rules" and value[1].lower() in ("endtimes", "endtimes, creature"):
        record.native, record.creature = True, body.take(start, end).lower().endswith("creature")


def _edition(record: Record, block: Block, text: str) -> int:
    """Guess the edition. High scores don't prove 7th, as 6th's monsters have them, so check Build, HP and MP first."""
    given = record.figures
    if record.native:
        return 6
    body = [given[key] for key in ("con", "siz") if key in given]
    scores = [given[key] for key in CHARACTERISTICS if key in given]
    if max(scores, default=0) <= 21 and "build" not in block.cells:
        return 6
    if "build" in block.cells or re.search(
        rf"(?i)\d ?%?,? ?{HALF_AND_FIFTH.pattern}|D\d+[-+\d )]{{0,8}}[x*] ?5\b", text
    ):
        return 7
    if body and given.get("max_hp"):
        return 7 if given["max_hp"] < 0.45 * sum(body) / len(body) else 6
    if given.get("mp") and "pow" in given:
        return 7 if given["mp"] == given["pow"] // 5 else 6
    record.notes.append("Nothing shows the edition for certain. Check that it is right.")
    human = [given[key] for key in ("app", "edu") if key in given]
    return 7 if (human and min(human) > HIGHEST_HUMAN) or all(score % 5 == 0 for score in scores) else 6


def _is_creature(record: Record, block: Block) -> bool:
    """Books omit APP and EDU for minor humans too, so a creature needs another sign, such as claws or a SAN loss."""
    if "edu" in record.figures or record.figures.get("san"):
        return False
    bestial = any(NATURAL_WEAPON.search(attack.name) for attack in record.attacks)
    return (
        bestial or bool(record.san_loss) or block.rolled or {"app", "edu"} <= block.cells.keys() - record.figures.keys()
    )
