"""A percentile character on paper, and in an import's preview."""

from endtimes.web.display import Context, Fact, Rating, Summary
from endtimes.web.rulesets import dot_sanity
from endtimes.web.rulesets.percentile import sheets
from rules.core.sentences import share
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.sanity import traits
from sheets.fields import Json

SKILL_LINES = 72
STATE_RULES = {
    "humanity": "pass, ones digit under Order",
    "survival": "any other pass",
    "imbalance": "fail, digit within Disorder",
    "insanity": "any other failure",
}


def _start(row: Json, world: World) -> int | str:
    """What a blank sheet says of a skill: its default or, if that depends on the character, the rule for it."""
    listed = world.rulebook.skills.get(row["name"])
    ways = (listed.default, listed.marginal, listed.offline, listed.illegal) if listed else ()
    written = "/".join(str(way) for way in ways if way is not None)
    return row["default"] if not written or written.isdigit() else written


def _heading(c: Json, world: World) -> list[Fact]:
    cost = [("SAN loss to see", c["san_loss"])] if c["kind"] == "npc" and c.get("san_loss") else []
    if c["creature"]:
        return [("Armour", c["armour"]), *cost]
    person = [(key.title(), c[key]) for key in ("player", "occupation", "age", "pronouns")]
    return [*person, *sheets.origin(c, world), ("Home", c["home"]), *cost]


def _sanity(mind: Json, world: World) -> list[Fact]:
    scales = [(key.title(), mind[key]) for key in ("order", "disorder", "humanity")]
    return [
        ("SAN", mind["current"]),
        ("Score", mind["score"]),
        *(scales if mind["state"] else [("Maximum", mind["max"])]),
        (share(world.thresholds.indefinite_divisor).capitalize(), mind["breaking_point"]),
    ]


def _thresholds(world: World) -> Context:
    limits = world.thresholds
    return {
        "critical": share(limits.critical_divisor),
        "fumbles": f", and so does a miss on {limits.fumble_from} to 99" if limits.fumble_from < 100 else "",
        "temporary": limits.temporary_loss,
        "indefinite": share(limits.indefinite_divisor),
    }


def _extra(extra: Json) -> str:
    subject = extra["move"] or extra["attack"]
    return f"{extra['name']} ({subject})" if subject else str(extra["name"])


def _armed(c: Json) -> list[sheets.Attack]:
    return sheets.attacks(c)[: len(c["weapons"])]


def printed(sheet: Sheet, c: Json, world: World) -> Context:
    skills = c["skills"] + [row | {"name": f"Reputation ({row['group']})"} for row in c["reputations"]]
    return {
        "facts": _heading(c, world),
        "figures": [
            *((key.upper(), figure) for key, figure in c["effective_characteristics"].items()),
            *((key.title(), c[key]) for key in ("idea", "know", "luck")),
            ("Move", c["effective_move"]),
            ("Bonus", c["damage_bonus"]),
        ],
        "sanity": _sanity(c["sanity"], world),
        "rules": _thresholds(world),
        "disorder": sheets.disorder(c, world.now),
        "state_rules": STATE_RULES,
        "landings": traits.landings(sheet.sanity, world),
        "skills": [row | {"start": _start(row, world)} for row in skills],
        "dense": len(skills) > SKILL_LINES,
        "spare_lines": 3 if c["creature"] else SKILL_LINES - len(skills),
        "attacks": sheets.attacks(c),
        "styles": {each["skill"]: ", ".join(map(_extra, each["extras"])) for each in c["styles"] if each["extras"]},
        "spells": sheets.spells(c),
    }


def summary(c: Json, world: World) -> Summary:
    mind, dots = c["sanity"], dot_sanity.summary(c)
    always = (*world.options.watched, world.rulebook.present_name("Dodge"))
    skills = [row for row in c["skills"] if row["value"] > row["default"] or row["name"] in always]
    return Summary(
        about=[
            mind["state"] and mind["state"].title(),
            mind["condition"] != "none" and f"{mind['condition']} disorder",
        ],
        figures=[
            *c["effective_characteristics"].items(),
            ("HP", f"{c['hp']['current']}/{c['hp']['max']}"),
            ("MP", c["mp"]["current"]),
            ("SAN", mind["current"]),
            *([("Order", mind["order"]), ("Disord.", mind["disorder"])] if mind["state"] else []),
            ("Luck", c["luck"]),
            *dots.figures,
        ],
        ratings=[
            *(Rating(row["name"], row["chance"]) for row in skills),
            *dots.ratings,
            *(Rating(attack.name, attack.chance, attack.damage) for attack in _armed(c)),
        ],
    )


def imported(c: Json) -> tuple[list[Fact], list[Fact]]:
    figures = [
        *c["characteristics"].items(),
        ("HP", c["hp"]["current"]),
        ("MP", c["mp"]["current"]),
        ("SAN", c["sanity"]["current"]),
        ("Move", c["move"]),
        ("Armour", c["armour"] or None),
    ]
    skills = [f"{row['name']} {row['value']}" for row in c["skills"] if row["value"] != row["default"] or c["creature"]]
    skills += [f"Reputation ({row['group']}) {row['value']}" for row in c["reputations"]]
    return figures, [
        ("Skills", ", ".join(skills)),
        ("Weapons", ", ".join(f"{attack.name} {attack.chance}% for {attack.damage}" for attack in _armed(c))),
        ("Spells", ", ".join(spell["name"] for spell in c["spells"])),
    ]
