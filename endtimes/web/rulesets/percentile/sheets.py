"""What a percentile character's sheet, editor and creation steps are drawn from."""

import re
from collections import Counter
from typing import NamedTuple

from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.display import Context, Fact, Figure, ammunition, dotted, time_left
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.combat import weapons
from rules.percentile.creation.body import youngest
from rules.percentile.figures import NAMED_ROLLS
from rules.percentile.sanity import states, traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills import catalogue
from sheets.fields import Json

SELDOM_ROLLED = re.compile("Language|Mythos")
STATE_EXAMPLES = {
    "humanity": (
        "mothers everyone",
        "prays under their breath",
        "keeps up appearances",
        "makes bad jokes",
        "writes home",
    ),
    "survival": (
        "counts the exits",
        "goes quiet and exact",
        "eats and sleeps when possible",
        "gives orders",
        "travels light",
    ),
    "imbalance": (
        "picks fights",
        "drinks hard",
        "clings to whoever is nearest",
        "cannot stop talking",
        "takes stupid risks",
    ),
    "insanity": ("hears the walls breathe", "talks with the dead", "finds patterns in everything", "sets small fires"),
}


class Attack(NamedTuple):
    name: str
    chance: int
    damage: str
    weapon: Json  # empty for bare hands

    @property
    def skill(self) -> str:
        return self.weapon.get("skill") or self.name

    @property
    def about(self) -> str:
        if not (weapon := self.weapon):
            return self.damage
        return dotted(self.damage, weapon["range"] and f"{weapon['range']} yd", ammunition(weapon), weapon["notes"])


def attacks(c: Json) -> list[Attack]:
    """Weapons come first, then bare hands."""
    by_name = {weapon["name"]: weapon for weapon in reversed(c["weapons"])}
    return [
        Attack(each["weapon"], each["chance"], each["damage"], by_name.get(each["weapon"], {})) for each in c["attacks"]
    ]


def spells(c: Json) -> list[Json]:
    def cost(spell: Json) -> str:
        return ", ".join(f"{spell[key]} {key.upper()}" for key in ("mp", "pow", "san") if spell[key] != "0")

    return [spell | {"cost": cost(spell)} for spell in c["spells"]]


def disorder(c: Json, now: int) -> str:
    mind = c["sanity"]
    match mind["condition"]:
        case "none":
            return ""
        case "permanent":
            return "Permanent insanity"
    return f"{mind['condition'].title()} disorder, {time_left(mind['condition_ends'], now)} left"


def incapacity(c: Json) -> str:
    return "" if c["health"] in ("well", "hurt") else str(c["health"]).capitalize()


def hit_points(c: Json, *, danger: bool) -> Figure:
    return Figure("HP", c["hp"]["current"], c["hp"]["max"], "hp", adjustable=True, danger=danger)


def magic_points(c: Json) -> Figure:
    return Figure("MP", c["mp"]["current"], key="mp", adjustable=True)


def origin(c: Json, world: World) -> list[Fact]:
    by_rule = {
        "backgrounds": ("Background", c["background"].title()),
        "citizenship": ("Citizenship", c["citizenship"].title()),
        "link": ("Link rating", c["link_rating"]),
    }
    return [fact for rule, fact in by_rule.items() if world.plays(rule)]


def facts(c: Json, world: World) -> list[Fact]:
    return [
        *([] if c["creature"] else [*origin(c, world), ("Body", c["braincased"] and "Braincased")]),
        ("Damage bonus", c["damage_bonus"]),
        ("Move", c["effective_move"]),
        ("Acts at DEX", ", ".join(map(str, c["action_order"]))),
    ]


def _is_trained(skill: Json) -> bool:
    return bool(skill["value"] > skill["default"])


def _reputations(c: Json) -> list[Json]:
    return [row | {"name": f"{catalogue.REPUTATION} ({row['group']})"} for row in c["reputations"]]


def usual_rolls(c: Json, world: World) -> list[str]:
    """What every keeper calls for, around the character's two best skills. Languages and Mythos are seldom rolled."""
    named = world.rulebook.present_name
    first, last = [named("Spot Hidden"), named("Listen")], ["Idea", "Luck"]
    trained = sorted(filter(_is_trained, c["skills"]), key=lambda row: -row["value"])
    best = [row["name"] for row in trained if row["name"] not in first and not SELDOM_ROLLED.search(row["name"])]
    return [*first, *best[:2], *last, named("Dodge"), "Know"]


def tile(sheet: Sheet, c: Json, label: str) -> Json | None:
    """A skill's row, or one like it for Idea, Know, Luck or a characteristic."""
    if skill := next((row for row in c["skills"] + _reputations(c) if row["name"] == label), None):
        return dict(skill)
    name, _, times = label.partition("×")
    if label in NAMED_ROLLS:
        chance = c[label.lower()]
    elif times == "5" and (figure := c["effective_characteristics"].get(name.lower())):
        chance = 5 * figure
    else:
        return None
    return None if chance is None else {"id": f"roll-{name.lower()}", "name": name, "value": chance, "chance": chance}


def _stats(c: Json) -> list[tuple[str, int | None, int | None]]:
    """Each one's label, its figure after any cap, and its figure before."""
    capped, stored = c["effective_characteristics"], c["characteristics"]
    named = [(name, c[name.lower()], c[name.lower()]) for name in NAMED_ROLLS]
    return [(key.upper(), figure, stored[key]) for key, figure in capped.items()] + named


def sheet(viewer: Viewer, seat: Seat, c: Json) -> Context:
    world = viewer.campaign.world
    landings = traits.landings(seat.sheet.sanity, world)
    shares, arms = Counter(landings), attacks(c)
    rolled = [*(skill.name for skill in seat.sheet.skills.values()), *(attack.skill for attack in arms)]
    return {
        "regions": ["skills", "mind", "arms", "own", "actions", *(["dots"] if world.dots else [])],
        "trained": [row for row in c["skills"] if _is_trained(row)] + _reputations(c),
        "untrained": [row for row in c["skills"] if not _is_trained(row)],
        "stats": _stats(c),
        "might_be_halved": set(filter(states.might_halve(seat.sheet, world), rolled)),
        "landings": landings,
        "shares": {state: shares[state] for state in State},
        "disorder": disorder(c, viewer.campaign.clock),
        "recovered": bool(seat.sheet.bouts) and c["sanity"]["condition"] == "none",
        "incapacity": incapacity(c),
        "attacks": arms,
        "spells": spells(c),
    }


def editor(viewer: Viewer, seat: Seat) -> Context:
    world = viewer.campaign.world
    creature, dots = seat.sheet.creature, ["dots", "lores"] if world.dots else []
    families = [name for name in catalogue.WITH_SUBJECTS if name != catalogue.REPUTATION or world.plays("reputations")]
    return {
        "regions": ["body", "mind", *dots, "skills", "reputations", "spells", "own"],
        "standard": () if creature else frozenset(world.rulebook.skills),
        "suggestions": list(world.rulebook.skills) if creature else [f"{name} ()" for name in families],
        "armoury": [weapon.name for weapon in weapons.catalogue(world) if not weapons.bare_handed(weapon, world)],
        "states": {state: state.title() for state in STATE_EXAMPLES},
        "state_examples": STATE_EXAMPLES,
    }


def creation(viewer: Viewer, seat: Seat, c: Json, step: str) -> Context:
    return {
        "occupations": viewer.campaign.world.rulebook.occupations,
        "youngest": youngest(seat.sheet),
        "aged": seat.sheet.aged,
    }
