"""The skills, weapons, spells and things that a Foundry actor carries as items."""

import re

from msgspec.structs import replace

from rules.core.sheet import UNKNOWN_COST, Spell, plain
from rules.core.world import World
from sheets.formats.known import KNOWN
from sheets.formats.languages import english_skill, with_english_dice
from sheets.formats.markup import open_and_secret
from sheets.formats.node import Node
from sheets.formats.record import Attack, Rating, Record
from sheets.formats.skills import our_names

BASE = re.compile(r"(?:(\d{1,2})/([1-9]) ?\*? ?)?@([a-z]{3})(?: ?([*/]) ?([1-9]))?", re.I)
KEYS = KNOWN["foundry"]
COSTS = KEYS["costs"]
ENGLISH_ID = "flags.CoC7.cocidFlag.id"
BANDS = ("normal", "long", "extreme")


def system_of(document: Node) -> Node:
    return document["system" if "system" in document else "data"]


def prose(record: Record, title: str, node: Node) -> str:
    """The open part of a description. What Foundry shows only to the keeper goes to the keeper's notes."""
    if isinstance(node.value, dict):
        record.keep_secret(title, "\n".join(filter(None, open_and_secret(node["keeper"].long_text()))))
        return "\n".join(filter(None, (prose(record, title, node[key]) for key in KEYS["open_texts"])))
    shown, hidden = open_and_secret(node.long_text())
    record.keep_secret(title, hidden)
    return shown


def read(record: Record, items: list[Node], world: World) -> None:
    skills: dict[str, str] = {}  # our skill names, by each id or name that a weapon may link to
    for item in sorted(items, key=lambda item: item["type"].text() != "skill"):
        kind, name, system = item["type"].text().lower(), item["name"].text(), system_of(item)
        text = prose(record, name, system["description"])
        if kind == "skill":
            name = _skill(record, item, world)
            skills |= dict.fromkeys((item["_id"].text(), item[ENGLISH_ID].text(), item["name"].text()), name)
        elif kind == "weapon":
            record.attacks.append(_attack(name, system, skills))
            record.keep_private(name, text)
        elif kind == "spell":
            record.spells.append(_spell(record, name, system, text))
        elif kind in ("item", "armor"):
            record.carry(name, (count.number() or 0) if (count := system["quantity"]).is_number() else 1)
            record.keep_private(name, text)
        elif kind == "book":  # its owner may not have read it yet
            record.carry(name)
            record.keep_secret(name, "\n".join(filter(None, (text, prose(record, name, system["content"])))))
        elif kind == "occupation" and not record.details["occupation"]:
            record.details["occupation"] = name
        elif kind in ("occupation", "archetype", "talent", "status"):
            record.keep_private(kind.capitalize(), f"{name}. {text}".strip())
        else:
            record.set_aside(item.path, f"{name} {text}".strip())


def _skill(record: Record, item: Node, world: World) -> str:
    system, name = system_of(item), _skill_name(item, world)
    added = {key.lower(): node.number() or 0 for key, node in system["adjustments"].others()}
    base = _base(record, name, system["base"])
    total = sum(added.values()) + (base if "value" in system else 0)  # from version 8, it is one of the adjustments
    if record.kind == "npc" and (value := system["value"].number()) is not None and value >= 0:
        total = value
    if name and (total > base or not english_skill(name).endswith("(Any)")):  # else it is an empty slot
        occupational = system["flags.occupation"].flag() or bool(added.get("occupation"))
        record.skills.append(Rating(name, total, occupational, ticked=system["flags.developement"].flag()))
    return name


def _skill_name(item: Node, world: World) -> str:
    """The skill's name. A translated one is put back into English by its CoC7 id, where possible."""
    name, family = item["name"].text(), system_of(item)["specialization"].text()
    if family and plain(family) not in plain(name):
        name = f"{family} ({name})"
    english = item[ENGLISH_ID].text().removeprefix("i.skill.")
    subject = name.partition("(")[2].removesuffix(")")
    if english == "language-own" or system_of(item)["properties.own"].flag():
        return f"Own Language ({subject})" if plain(subject) not in ("", "own", "any") else "Own Language"
    if our_names(name, world):
        return name
    if "language" not in english and our_names(english, world):
        return english.replace("-", " ").title()
    for head in KEYS["families"]:
        if english.startswith(f"{head}-") and subject and not plain(name).startswith(plain(head)):
            known = our_names(tail := english.removeprefix(f"{head}-").title(), world) and head != "language"
            return f"{head.title().replace('-', '/')} ({tail if known else subject})"
    return name


def _base(record: Record, name: str, base: Node) -> int:
    if base.is_number() or not base.text():
        return base.number() or 0
    if not (match := BASE.fullmatch(base.text())):
        record.set_aside(f"The base of {name[:100]}", base.text())
        return 0
    times, over, key, sign, factor = match.groups()
    figure = record.figures.get(key.lower(), 0) * int(times or 1) * int(factor if sign == "*" else 1)
    return figure // (int(over or 1) * int(factor if sign == "/" else 1))


def _attack(name: str, system: Node, skills: dict[str, str]) -> Attack:
    has, link = system["properties"], system["skill.main"]
    ranged = has["rngd"].flag() or has["thrown"].flag()
    bands = [system["range"][band] for band in BANDS]
    # Only a shotgun's damage falls off. Other weapons may hold stale figures for the longer bands.
    bands = [band for band in bands if band["damage"].text()] if has["shotgun"].flag() else bands[:1]
    linked = (skills.get(text) for key in ("id", "name") if (text := link[key].text()))
    most = system["usesPerRound.max"].text()
    return Attack(
        name,
        skill=next(filter(None, linked), link["name"].text()),
        damage=with_english_dice("/".join(band["damage"].text() for band in bands)).lstrip("+ "),
        adds="full" if has["addb"].flag() else "half" if has["ahdb"].flag() else "none",
        range="/".join(filter(None, (band["value"].text() for band in bands))) if ranged else "",
        shots=most if most in ("2", "3") else system["usesPerRound.normal"].text(),
        holds=system["bullets"].text(),
        malfunction=system["malfunction"].text(),
        impales=has["impl"].flag(),
    )


def _spell(record: Record, name: str, system: Node, text: str) -> Spell:
    costs = {ours: system["costs"][key].text() or system["cost"][ours].text() or "0" for ours, key in COSTS.items()}
    if {*costs.values()} == {"0"}:  # as Foundry leaves a cost that nobody has filled in
        costs = dict.fromkeys(costs, UNKNOWN_COST)
    others = (*system["costs"].others(*COSTS.values()), *system["cost"].others(*COSTS))
    rest = [f"{key} {node.flat()}" for key, node in others if node.flat() not in ("", "0")]
    record.set_aside(f"Part of the cost of {name[:100]}", ", ".join(filter(None, [*rest, system["costList"].flat()])))
    time = system["castingTime"].text()
    return replace(Spell(name, notes=f"{text}\nCasting time: {time}".strip() if time else text), **costs)
