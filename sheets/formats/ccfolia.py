"""A piece copied from CCFOLIA, or exported for it. Its skills are the rolls in its chat palette."""

import re
from statistics import median
from unicodedata import normalize

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from rules.core.world import World
from sheets.formats.languages import FIGURE_KEYS, folded
from sheets.formats.node import Node
from sheets.formats.record import Rating, Record

ROLL = re.compile(r"(?i)s?(?:CCB?|1d100)(?:\(?[-+]?\d\)?)?<= ?(?:(\d{1,3})|\{([^{}]+)\})[ 【]+([^【】]+)】?")
NO_SKILL = re.compile(r"(?i)[x×*] ?\d】?$|正気度|SAN[値}チ ]")


def recognises(document: Node) -> bool:
    return "kind" in document and "data" in document and document["kind"].value == "character"


def read(document: Node, world: World) -> Record:
    piece = document["data"]
    record = Record(document.path, piece["name"].text(), kind="pc")
    rows = {row["label"].text(): row for row in (*piece["params"].rows(), *piece["status"].rows())}
    values = {label: row["value"].number() or 0 for label, row in rows.items() if row["value"].is_number()}
    for line in normalize("NFKC", piece["commands"].text(50_000)).splitlines():
        roll = None if NO_SKILL.search(line := line.strip()) else ROLL.fullmatch(line[:200])
        if not roll or not (roll[1] or roll[2] in values):
            record.set_aside("A line of the chat palette", "" if NO_SKILL.search(line) else line, "is no skill")
        elif key := FIGURE_KEYS.get(folded(roll[3])):
            record.figures[key] = int(roll[1] or values[roll[2]])  # unless `params` has it too
        else:
            record.skills.append(Rating(roll[3].strip(), int(roll[1] or values[roll[2]])))
    for label, row in rows.items():
        if (key := FIGURE_KEYS.get(folded(label))) and label in values:
            record.figures[key] = values[label]
            record.figures |= {"max_hp": most} if key == "hp" and (most := row["max"].number()) else {}
        elif key != "db":
            record.set_aside("A value with no field here", f"{label} {row['value'].text()}", "was not used")
    if "pow" not in record.figures:
        raise Refusal("This CCFOLIA piece has no POW. It is for another game, or was exported without characteristics.")
    record.edition = 7 if median(record.figures[key] for key in CHARACTERISTICS if key in record.figures) > 24 else 6
    record.keep_private("Memo", piece["memo"].long_text())
    return record
