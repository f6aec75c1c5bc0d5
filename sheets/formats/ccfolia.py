"""A piece copied from CCFOLIA, or exported for it. Its skills are the rolls in its chat palette."""

import re
from unicodedata import normalize

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from rules.core.world import World
from sheets.formats.conversion import convert
from sheets.formats.languages import LANGUAGES, folded, key_of
from sheets.formats.node import Node
from sheets.formats.reading import Reading
from sheets.formats.record import Rating, Record
from sheets.formats.stat_block.cells import FIGURES

ROLL = re.compile(
    r"(?i)s?(?:CCB?|1d100)(?:\(?[-+]?\d\)?)?<= ?(?:(?P<chance>\d{1,3}+)|\{(?P<key>[^{}]+)\})"
    r"(?P<sum>\S*?)[ 【]+(?P<name>[^【】]+)】?"
)
KEYS = {
    folded(word): key for each in LANGUAGES.values() for key, words in each.get("figures", {}).items() for word in words
}
NO_SKILL = re.compile(r"(?i)[x×*] ?\d$|正気度|SAN ?(?:値|チェック|c)")


def recognises(document: Node) -> bool:
    return "kind" in document and "data" in document and document["kind"].value == "character"


def read(document: Node, world: World) -> Reading:
    piece = document["data"]
    record = Record(document.path, piece["name"].text(), kind="pc")
    values = {row["label"].text(): row for row in (*piece["params"].rows(), *piece["status"].rows())}
    commands = normalize("NFKC", piece["commands"].text(100_000)).splitlines()
    rolls = {line: ROLL.fullmatch(line.strip()[:200]) for line in commands if line.strip()}
    for roll in filter(None, rolls.values()):
        name = roll["name"].strip()
        if roll["sum"] or NO_SKILL.search(name):
            continue
        if _key(name) in FIGURES and roll["chance"]:
            record.figures[_key(name)] = int(roll["chance"])  # unless `params` has it too
        elif _key(name) not in FIGURES and (roll["chance"] or roll["key"] in values):
            record.skills.append(Rating(name, int(roll["chance"] or values[roll["key"]]["value"].number() or 0)))
    for label, row in values.items():
        if _key(label) in FIGURES and row["value"].is_number():
            record.figures[_key(label)] = row["value"].number() or 0
            if _key(label) == "hp" and row["max"].number():
                record.figures["max_hp"] = row["max"].number() or 0
        elif _key(label) != "db":
            record.set_aside("A value with no field here", f"{label} {row['value'].text()}", "was not used")
    scores = [record.figures[key] for key in CHARACTERISTICS if key in record.figures]
    if "pow" not in record.figures:
        raise Refusal("This CCFOLIA piece has no POW. It is for another game, or was exported without characteristics.")
    record.edition = 7 if sorted(scores)[len(scores) // 2] > 24 else 6
    record.set_aside(
        "Part of the chat palette", "\n".join(line for line, roll in rolls.items() if not roll), "is no skill"
    )
    record.keep_private("Memo", piece["memo"].long_text())
    return Reading("CCFOLIA", [convert(record, world)])


def _key(label: str) -> str:
    return key_of(label) or KEYS.get(folded(label), "")
