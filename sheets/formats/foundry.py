"""An actor of Foundry's CoC7 system, of any generation. It is 7th edition, whatever its numbers."""

import re

from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS
from rules.core.world import World
from sheets.formats import foundry_items
from sheets.formats.damage import take_average
from sheets.formats.foundry_items import KEYS, prose, system_of
from sheets.formats.node import Node
from sheets.formats.record import Record

FIRST_FIGURE = re.compile(r"[^\d+-]{0,20}([+-]?\d{1,9})(?![\dDd]|%.)")  # `5/11 (swimming)`, or `2-point hide`


def recognises(document: Node) -> bool:
    return "type" in document and ("system" in document or "data" in document)


def is_filler(document: Node) -> bool:
    """A pack's line that is no actor: a folder, a thing, or the mark of one that was deleted."""
    if "_id" not in document or not recognises(document):
        return any(key in document for key in ("$$deleted", "$$indexCreated", "sorting"))
    return document["name"].text().startswith("#[CF_") or document["type"].text().lower() not in KEYS["types"]


def read(actor: Node, world: World) -> Record:
    system, kind = system_of(actor), actor["type"].text().lower()
    if kind not in KEYS["types"]:
        raise actor["type"].refuse("character, npc or creature: this is not an actor, or is for another game than CoC7")
    if not any(key in system["characteristics"] for key in ("pow", "siz")):
        raise Refusal(f"The Foundry actor at {actor.path} is for another game: it has no POW or SIZ, as CoC7's have.")
    record = Record(actor.path, actor["name"].text(), kind="pc" if kind == "character" else "npc")
    record.creature = kind == "creature"
    _characteristics(record, system["characteristics"])
    _attributes(record, system["attribs"])
    _special(record, system["special"])
    _story(record, system)
    foundry_items.read(record, actor["items"].rows(), world)
    for _, node in system.others(*KEYS["read"], *KEYS["stories"], *KEYS["private"], *KEYS["ignored"]):
        record.set_aside(node.path, node.flat())
    effects = [effect["name"].text() or effect["label"].text() for effect in actor["effects"].rows()]
    conditions = (*system["conditions"].others(), *system["status"].others())
    effects += [key for key, node in conditions if "value" in node and node["value"].flag()]
    record.set_aside("The list of conditions and active effects", ", ".join(effects), "was not applied")
    record.notes.append("Pictures, token, settings, prices, modes of fire and skill descriptions were left out.")
    return record


def _characteristics(record: Record, characteristics: Node) -> None:
    for key in CHARACTERISTICS:
        value, formula = characteristics[key]["value"].number(), characteristics[key]["formula"].text()
        if value:  # Foundry writes 0 for one that a being lacks
            record.figures[key] = value
        elif formula not in ("", "0"):
            take_average(record, key, formula)


def _attributes(record: Record, attributes: Node) -> None:
    for key, ours in KEYS["attributes"].items():
        node = attributes[key]["value"]
        if first := FIRST_FIGURE.match(node.text()):
            record.figures[ours] = int(first[1])
        if not node.is_number():
            record.set_aside(f"The text for {ours.capitalize()}", node.text(), "has no field here")
    if most := attributes["hp.max"].number():
        record.figures["max_hp"] = most
    if record.figures.get("move") == 0:  # worked out by Foundry, and never saved
        del record.figures["move"]
    if "auto" in attributes["db"] and not attributes["db.auto"].flag():
        record.damage_bonus = attributes["db.value"].text().upper()[:20]
    for key in "notes", "locations":
        record.set_aside(f"The armour's {key}", prose(record, "Armour", Node(attributes["armor"][key].flat())))


def _special(record: Record, special: Node) -> None:
    losses = [special["sanLoss"][key].text() or "0" for key in ("checkPassed", "checkFailled")]
    record.san_loss = "" if losses == ["0", "0"] else "/".join(losses)[:200]
    if special["attacksPerRound"].text() != "1":
        record.set_aside("The number of attacks a round", special["attacksPerRound"].text(), "has no field here")
    for _, node in special.others("sanLoss", "attacksPerRound"):
        record.set_aside(node.path, node.flat())


def _story(record: Record, system: Node) -> None:
    record.details = {ours: system["infos"][key].text() for key, ours in KEYS["details"].items()}
    record.details["occupation"] = record.details["occupation"] or system["infos.type"].text()
    # An NPC's biography was written for the keeper, and often gives the plot away.
    keep = record.keep_private if record.kind == "pc" else record.keep_secret
    for key, node in system["infos"].others(*KEYS["details"], "type"):
        keep(key.capitalize(), node.flat())
    biography = system["biography"]
    if isinstance(biography.value, list):
        sections = [(row["title"].text() or "Biography", row["value"]) for row in biography.rows()]
    else:
        sections = [(KEYS["stories"].get(key, key), node) for key, node in biography.others()]
    sections += [(title, system[key]) for key, title in KEYS["stories"].items()]
    for title, node in sections:
        text = prose(record, title, node)
        if record.kind == "pc" and re.fullmatch(r"(?i)personal description", title) and not record.description:
            record.description = text
        else:
            keep(title, text)
    for key, title in KEYS["private"].items():
        keep(title, system[key].flat())
    money = ((key, node.flat()) for key, node in system["monetary"].others("values", "format", "symbol"))
    keep("Money", ", ".join(f"{key} {text}" for key, text in money if text))
