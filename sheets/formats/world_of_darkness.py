"""A World of Darkness stat block, for a chronicle: names with dots, under headings."""

import re
from collections import defaultdict

from rules.core.refusal import Refusal
from rules.core.sheet import plain
from rules.core.world import World
from rules.storyteller.dots import ATTRIBUTE_NAMES, VIRTUES
from sheets.fields import LONGEST_LINE
from sheets.formats import doubts
from sheets.formats.conversion import details, edited
from sheets.formats.reading import Doubt, Imported, Reading, check_count
from sheets.formats.record import Record
from sheets.formats.stat_block.blocks import Block
from sheets.formats.stat_block.headings import Heading, heading
from sheets.formats.stat_block.lines import lines
from sheets.formats.stat_block.page import Page
from sheets.rows import Patch

GROUPS = {"talents": "talent", "skills": "skill", "knowledges": "knowledge", "knowledge": "knowledge", "abilities": ""}
LISTS = dict.fromkeys(GROUPS, "abilities") | {"backgrounds": "backgrounds"}
LISTS |= dict.fromkeys(("disciplines", "numina", "spheres", "arcanoi", "arts", "realms", "edges"), "traits")
FIELDS = {"nature": "nature", "demeanor": "demeanor", "demeanour": "demeanor", "concept": "occupation"}
FIELDS |= {"occupation": "occupation", "age": "age"}
HEADINGS = "|".join([*LISTS, "attributes", "physical", "social", "mental", "virtues", "advantages"])
# The part of a sheet that each known name belongs to, and its key there.
KNOWN = {
    **{word: ("attributes", name) for name in ATTRIBUTE_NAMES for word in (name, name[:3])},
    **{plain(name): ("virtues", key) for key, name in VIRTUES.items()},
    **{name: ("mind", name) for name in ("willpower", "humanity")},
    "blood pool": ("pools", "Blood"),
}
DOTS = re.compile(r"(?:(?<=[^\W\d])|(?<=[:)|*]))[ \t]*+([●•⬤]++)[○◯◦]*+|(?<![●•⬤○])○++")
ASIDE = r"(?: ?[(\[]([^()\[\]\n]{1,100})[)\]])?"
PIECE = re.compile(
    rf"(?im)(?<![\w'-])(?:(?P<field>{'|'.join(FIELDS)})[:\t]\s?(?P<words>(?:(?![ ,;]+\w+:)[^\n\t]){{1,200}})"
    rf"|(?P<heading>{HEADINGS})(?: ?\(\d+\))?(?::|$|(?=\t))"
    rf"|(?P<name>[^\W\d][^\W\d'-]*+(?:[ '/-][^\W\d]++){{0,3}}){ASIDE}:?[ \t]?(?P<dots>\d{{1,2}})(?:/(?P<of>\d\d?))?"
    rf"(?![\w%]|[-.]\w){ASIDE}|^(?P<other>[^\W\d][^\n:\d]{{1,30}}):)"
)


def read(text: str, world: World) -> Reading | None:
    """None if the text has no such block."""
    page = Page(lines(DOTS.sub(lambda dots: f" {len(dots[1] or '')} ", text)))
    blocks: list[Block] = []
    seen: list[set[str]] = []
    for piece in PIECE.finditer(page.text):
        part, key = KNOWN.get(plain(piece["name"] or ""), ("", ""))
        if part == "attributes" and (not seen or key in seen[-1]):
            blocks.append(Block(piece.start(), piece.end()))
            seen.append(set())
        if part == "attributes":
            seen[-1].add(key)
        if part and blocks:
            blocks[-1].end = piece.end()
    blocks = [block for block, keys in zip(blocks, seen, strict=True) if len(keys) > 7]
    check_count(len(blocks))
    floors = [0, *(block.end for block in blocks)]
    titles = [heading(page, block, floor) for block, floor in zip(blocks, floors, strict=False)]
    edges = [0, *(title.start for title in titles[1:]), len(page.text)]
    characters = [_character(page, *each, world) for each in zip(titles, edges, edges[1:], strict=False)]
    return Reading("World of Darkness stat block", characters) if characters else None


def _character(page: Page, title: Heading, start: int, end: int, world: World) -> Imported:
    record = Record(f"line {page.line(title.start).number}", title.name, details=title.details)
    parts = _parts(page, start, end, record, world)
    doubts.keep_unread(record, page.left_over(start, end), page.text[start:end], set())
    if not title.name:
        record.doubts.append(Doubt("No name was found.", about="name"))
    for key in (key for key in ATTRIBUTE_NAMES if key not in parts["attributes"]):
        record.doubts.append(Doubt(f"No figure is given for {key.title()}, so it is 1.", about=key))
    patch = details(record) | {key: _dots(parts[key]) for key in ("attributes", "virtues")}
    patch |= {key: list(parts[key].values()) for key in ("abilities", "backgrounds", "traits")}
    patch["pools"] = [{"name": key, "current": n, "max": max(10, n)} for key, n in _dots(parts["pools"]).items()]
    mind: Patch = _dots(parts["mind"])
    mind |= {"willpower": {"permanent": mind["willpower"]}} if "willpower" in mind else {}
    sheet = world.ruleset.new_sheet(record.row_name("the character", title.name, ()), world)
    try:
        sheet = edited(sheet, patch | {"keeper_notes": "\n\n".join(record.secret)}, world)
        sheet = edited(sheet, {"dot_sanity": mind | {"lores": list(parts["lores"].values())}}, world)
    except Refusal as refusal:
        raise Refusal(f"The character at {record.place} does not fit on a sheet. {refusal}") from None
    return Imported(sheet, "npc", record.notes, doubts=record.doubts)


def _dots(rows: Patch) -> Patch:
    return {key: row["dots"] for key, row in rows.items()}


def _parts(page: Page, start: int, end: int, record: Record, world: World) -> dict[str, Patch]:
    """The rows of each part of the sheet, by key."""
    parts: dict[str, Patch] = defaultdict(dict)
    known = KNOWN | {plain(name): ("abilities", name) for name in world.rulebook.abilities}
    under = ""
    for piece in PIECE.finditer(page.text, start, end):
        name = piece["name"] or ""
        part, key = known.get(plain(name), (LISTS.get(under, ""), name.title() if name.isupper() else name))
        part = "lores" if re.search(r"(?i)\blore$", name) else part
        in_a_sentence = re.search(r"[^\W\d] $", page.unclaimed(max(0, piece.start() - 2), piece.start()))
        if piece["field"]:
            record.details[FIELDS[piece["field"].lower()]] = piece["words"].strip(" ,;.")[:LONGEST_LINE]
        elif not name:
            under = (piece["heading"] or "").lower()
        elif (
            not part
            or key in parts[part]
            or in_a_sentence
            or (":" in piece[0] and plain(name) in ("generation", "rank"))
        ):
            continue
        else:
            dots, aside = int(piece["dots"]), piece[5] or piece[8]
            most = {"virtues": 5, "pools": 50}.get(part, 10)
            if dots > (most if part in ("mind", "pools") else 5):
                record.doubts.append(
                    Doubt(f"{name} {dots} is more than a mortal has.", [page.line(piece.start()).quote], key)
                )
            row = parts[part][key] = {"name": key, "dots": record.within(name, dots, part == "mind", most)}
            if part == "abilities":
                row["specialty"] = aside or ""
                row |= {"group": GROUPS[under]} if GROUPS.get(under) and plain(name) not in known else {}
            elif aside:
                record.set_aside(name, aside, "has words in brackets with no field here")
        if not piece["other"]:
            page.claim(*piece.span())
    return parts
