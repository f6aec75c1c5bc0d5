"""A World of Darkness stat block, for a chronicle: names with dots, under headings."""

import re
from collections import defaultdict

from rules.core.sheet import plain
from rules.core.world import World
from sheets.formats import doubts
from sheets.formats.conversion import details, edited
from sheets.formats.known import KNOWN
from sheets.formats.reading import Imported, Reading
from sheets.formats.record import Doubt, Record
from sheets.formats.stat_block.blocks import Block
from sheets.formats.stat_block.headings import Heading, headings
from sheets.formats.stat_block.lines import lines
from sheets.formats.stat_block.page import Page
from sheets.rows import Patch

WORDS = KNOWN["world_of_darkness"]
DOTS = re.compile(r"(?:(?<=[^\W\d])|(?<=[:)|*]))[ \t]*+([●•⬤]++)[○◯◦]*+|(?<![●•⬤○])○++")
ASIDE = r" ?[(\[](?P<%s>[^()\[\]\n]{1,100})[)\]]"
LONGEST_FIELD = 200
THING = re.compile(r"(?:\([^()]*\)|[^,;])+")
PIECE = re.compile(
    rf"(?im)(?<![\w'-])(?:(?P<field>{'|'.join(WORDS['fields'])})[:\t]\s?"
    rf"(?P<words>(?:(?![ ,;]+\w+:)[^\n\t]){{1,{LONGEST_FIELD}}})"
    rf"|(?P<heading>{'|'.join(WORDS['headings'])})(?: ?\(\d+\))?(?::|$|(?=\t| - ))"
    rf"|(?P<name>(?:(?<=, )[^\W\d]++\n)?[^\W\d]++(?:[ '/-][^\W\d]++){{0,3}})(?:{ASIDE % 'before'})?:?[ \t]?\(?"
    rf"(?P<dots>\d\d?)(?:/(?P<most>\d\d?))?(?![\w%]|[-.]\w)\)?(?:{ASIDE % 'after'})?"
    rf"|^(?P<other>[^\W\d][^\n:\d]{{1,30}}):(?![ \t]?\d\d?\b))"
)
LISTS = ("abilities", "backgrounds", "traits", "pools")
MOST = {"virtues": 5, "pools": 50}  # that a sheet can hold, if not 10


def read(text: str, world: World) -> Reading | None:
    """None if the text has no such block. An attribute that comes a second time starts another."""
    page = Page(lines(DOTS.sub(lambda dots: f" {len(dots[1] or '')} ", text)))
    blocks: list[Block] = []
    for piece in PIECE.finditer(page.text):
        part, key = WORDS["names"].get(plain(piece["name"] or ""), ("", ""))
        if part == "attributes":
            blocks += [Block(*piece.span())] * (not blocks or key in blocks[-1].labels)
            blocks[-1].labels[key] = piece.span()
        if part and blocks:
            blocks[-1].end = piece.end()
    blocks = [block for block in blocks if len(block.labels) > 7]
    found = [_character(page, title, world) for title in headings(page, blocks)]
    if len(found) == 1 and not found[0].doubts:
        found[0].read_lines = page.read_lines(page.text.rfind("\n", 0, blocks[0].start) + 1, len(page.text), text)
    return Reading("World of Darkness stat block", found) if found else None


def _character(page: Page, title: Heading, world: World) -> Imported:
    record = title.record
    sheet = world.ruleset.new_sheet(record.row_name("the character", record.name), world)
    rows = _rows(page, title, world)
    dots = {part: {key: row["dots"] for key, row in rows[part].items()} for part in ("attributes", "virtues", "mind")}
    doubts.keep_unread(record, page.left_over(*title.span), page.words(*title.span), set())
    record.doubts += [] if record.name else [Doubt("No name was found.", about="name")]
    for key in sheet.attributes.keys() - dots["attributes"]:
        record.doubts.append(Doubt(f"No figure is given for {key.title()}, so it is 1.", about=key))
    mind: Patch = {key: {"permanent": n} if key == "willpower" else n for key, n in dots.pop("mind").items()}
    patch = details(record) | dots | {key: list(rows[key].values()) for key in LISTS}
    patch |= _equipment(record, world)
    sheet = edited(sheet, patch | {"keeper_notes": "\n\n".join(record.secret)}, world)
    sheet = edited(sheet, {"dot_sanity": mind | {"lores": list(rows["lores"].values())}}, world)
    return Imported(sheet, "npc", record.notes, doubts=record.doubts)


def _equipment(record: Record, world: World) -> Patch:
    """One of the rulebook's weapons comes with its figures. Several of a kind stay gear, which keeps their count."""
    found: Patch = {"weapons": [], "gear": []}
    for name, count in record.gear:
        if count == 1 and plain(name) in world.rulebook.weapons:
            found["weapons"].append({"name": name})
        else:
            found["gear"].append({"name": record.row_name("a possession", name), "quantity": count})
    return found


def _carry(record: Record, words: str) -> bool:
    """False if the words are prose, or were cut off, and are no list of things."""
    things = [thing.strip() for thing in THING.findall(words.rstrip(". "))]
    if (
        len(words) >= LONGEST_FIELD
        or ". " in words
        or any(len(thing.partition("(")[0].split()) > 5 for thing in things)
    ):
        return False
    for thing in filter(None, things):
        record.carry(thing.removeprefix("and "))
    return True


def _rows(page: Page, title: Heading, world: World) -> dict[str, Patch]:
    """By the part of the sheet, and then by key."""
    rows: dict[str, Patch] = defaultdict(dict)
    known = WORDS["names"] | {plain(name): ("abilities", name) for name in world.rulebook.abilities}
    under, record = "", title.record
    for piece in PIECE.finditer(page.text, *title.span):
        name, aside = (piece["name"] or "").replace("\n", " "), piece["before"] or piece["after"] or ""
        listed = "lores" if plain(name).endswith(" lore") else WORDS["headings"].get(under)
        part, key = known.get(plain(name), (listed, name.title() if name.isupper() or name.islower() else name))
        if (field := WORDS["fields"].get(plain(piece["field"] or ""))) == "gear":
            if not _carry(record, piece["words"]):
                continue
        elif field:
            record.details[field] = piece["words"].strip(" ,;.")
        elif not name:
            under = plain(piece["heading"] or "")
        elif not part or key in rows[part] or plain(name) in WORDS["not_dots"] or (name.islower() and " " in name):
            continue
        else:
            dots = record.within(name, int(piece["dots"]), part == "mind", MOST.get(part, 10))
            rows[part][key] = {"name": key, "dots": dots} | ({"specialty": aside} if part == "abilities" else {})
            if part == "pools":
                rows[part][key] = {"name": key, "current": dots, "max": min(50, max(int(piece["most"] or 10), dots))}
            if under in WORDS["groups"] and part == "abilities" and plain(name) not in known:
                rows[part][key]["group"] = WORDS["groups"][under]
            if int(piece["dots"]) > {"mind": 10, "pools": 50}.get(part, 5):
                quote = page.line(piece.start()).quote
                record.doubts.append(Doubt(f"{name} {piece['dots']} is more than a mortal has.", [quote], key))
        if not piece["other"] and (part == "abilities" or not aside):
            page.claim(*piece.span())
    return rows
