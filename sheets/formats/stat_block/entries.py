"""A table's cells as the words that a book would print: `Skills: “Climb” 55%`."""

import re
from collections.abc import Iterator

from rules.core.world import World
from sheets.formats.languages import LABELS, key_of
from sheets.formats.skills import is_skill
from sheets.formats.stat_block.cells import FIGURES
from sheets.formats.stat_block.lines import Line, Member

RATINGS = ("total", "value", "base")  # the columns that may hold the figure, best first
LISTED = ("skills", "languages", "weapons", "spells", "gear")
OF_A_WEAPON = ("range", "shots", "holds", "malfunction")
NO_PART_OF_A_NAME = re.compile(r"[“”]|\(\d+%?\)")


def entry(kind: str, name: str, cells: list[tuple[str, str]]) -> str:
    """One row of a list, or "" if it is none. `cells` are by their columns' keys."""
    given = {key: cell for key, cell in reversed(cells) if cell.strip("-")}
    rating = next((given[key] for key in (*RATINGS, "skills") if given.get(key, "")[:1].isdigit()), "")
    if (figure := key_of(name)) in FIGURES:
        return f"{LABELS[figure][0]} {rating or '-'}" + f"/{given.get('max')}" * (figure == "hp" and "max" in given)
    if kind not in LISTED:
        return ""
    quoted = f"{LABELS[kind][0]}: “{NO_PART_OF_A_NAME.sub('', name).strip(' *')}”"
    if kind in ("spells", "gear"):
        count = f" x{given.pop('quantity')}" if given.get("quantity", "").isdecimal() else ""
        return f"{quoted}{count}. {' '.join(given.values())}"
    chance = re.sub(r"^(\d+) ?%?(?: ?/ ?\d+%?)*", r"\1%", rating)
    words = " ".join(cell for key, cell in cells if key in ("", "prose", "remark") and re.search(r"[^\W\d]{2}", cell))
    if "damage" not in given:
        only_a_start = given.keys().isdisjoint(("total", "value")) and given.get("", "").isdigit()
        return f"{quoted} {chance} {words}" if chance and not only_a_start else ""
    given = {"shots": given.get("weapons", given.get("rate", "")), **given}
    figures = [f"{key} {given[key]}" for key in OF_A_WEAPON if given.get(key, "")[:1].isdigit()]
    skill = [f"skill {given['skills']}"] if given.get("skills", "0")[0].isalpha() else []
    return ", ".join([f"{quoted} {chance or '?%'}", f"damage {given['damage']}", *figures, *skill, words]).strip(", ")


def own_lines(member: Member, world: World) -> Iterator[Line]:
    """The other columns of a character's row, as a book would print them."""
    cells = [(key_of(head), cell) for head, cell in member.others]
    has_weapon = {"weapons", "damage"} <= dict(cells).keys()
    for (head, cell), (key, _) in zip(member.others, cells, strict=True):
        text = printed = f"{head}: {cell}"
        if has_weapon and key in ("damage", *RATINGS, *OF_A_WEAPON):
            continue
        if has_weapon and key == "weapons":
            text = entry(key, cell, [pair for pair in cells if pair[0] not in ("", "prose", key)])
        elif not key and ("%" in head + cell or is_skill(head, world)):
            text = entry("skills", head.strip("% ").removesuffix("(%)"), [("value", cell)]) or text
        yield Line(member.quote.number, text, printed)
