"""Storyteller's parts of the pages."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from types import MappingProxyType

from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.web.character.stat_blocks import Group, Stat, StatBlock
from endtimes.web.display import Choice, Context, Fact, Figure, Rating, Remark, Summary
from endtimes.web.prose.rolling_text import Phrase
from endtimes.web.reversing import url
from endtimes.web.rulesets import dot_phrases, dot_sanity
from endtimes.web.rulesets.base import PERSON, READY, HorrorPanel, RulesetPages, Step
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, Weapon, plain
from rules.core.world import World
from rules.storyteller import attacks, experience, health, pools
from rules.storyteller.dots import ATTRIBUTE_NAMES, ATTRIBUTES, VIRTUES, lore_title
from sheets.fields import Json

TRAIT_NAMES = {"attribute_groups": ATTRIBUTES, "virtues": VIRTUES}
DAMAGE_MARKS = {"bashing": "╱", "lethal": "╳", "aggravated": "✳"}
# The attribute that an ability is usually rolled with: by its name, or else by its group.
ROLLED_WITH = {
    **dict.fromkeys(["Alertness", "Empathy", "Investigation"], "Perception"),
    **dict.fromkeys(["Etiquette", "Expression", "Leadership", "Performance"], "Charisma"),
    **dict.fromkeys(["Intimidation", "Subterfuge"], "Manipulation"),
    **dict.fromkeys(["Athletics", "Brawl", "Dodge", "skill"], "Dexterity"),
    "talent": "Wits",
    "knowledge": "Intelligence",
}
# For each step of creation: its part of the budget's allowances, and what a dot over them costs in freebies.
ALLOWANCES = {
    "attributes": (slice(0, 3), "5 each"),
    "abilities": (slice(3, 6), "2 each"),
    "edges": (slice(6, 8), "2 for a virtue, and 1 for the rest"),
    "ready": (slice(0, 8), ""),
}


def _health_track(sheet: Sheet) -> Context:
    """Each level has its name, its penalty and the kind of damage in its box."""
    boxes = health.boxes(sheet.damage)[: len(health.LEVELS)]
    levels = [
        (name, f"−{health.LEVELS[name]}" if health.LEVELS[name] else "", kind)
        for name, kind in zip_longest(health.LEVELS, boxes, fillvalue="empty")
    ]
    return {"levels": levels, "boxes": boxes, "damage_marks": DAMAGE_MARKS}


def _wounds(c: Json) -> str:
    return "" if c["damage"]["level"] == "Unhurt" else str(c["damage"]["level"])


def _attacks(sheet: Sheet, world: World) -> list[Context]:
    def about(weapon: Weapon) -> str:
        pool = " + ".join(filter(None, ["Dexterity", attacks.ability_for(sheet, weapon, world)]))
        try:
            damage = f"{attacks.damage_dice(sheet, weapon, world)} {weapon.harm}"
        except Refusal:  # it names a figure of another game
            damage = weapon.damage
        return " · ".join([pool, damage, *([f"{weapon.loaded} of {weapon.holds}"] if weapon.holds else [])])

    return [{"weapon": weapon, "about": about(weapon)} for weapon in attacks.carried(sheet)]


def _abilities(c: Json) -> list[Rating]:
    return [Rating(row["name"], row["dots"]) for row in c["abilities"] if row["dots"]]


def _has_attributes(sheet: Sheet) -> bool:
    return any(dots != 1 for dots in sheet.attributes.values())


def _stat_groups(sheet: Sheet, c: Json, world: World) -> list[Group]:
    def pool(slot: str, name: str, dots: int) -> Stat:
        return Stat(Choice(name, "get", url("act", c["id"], "pool-roll"), {slot: name}), dots)

    def attack(weapon: Weapon, about: str) -> Stat:
        return Stat(Choice(weapon.name, "get", url("act", c["id"], "weapon-attack"), {"weapon": weapon.name}, about))

    has_attributes, armed = _has_attributes(sheet), _attacks(sheet, world)
    attributes = zip(*ATTRIBUTES.values(), strict=True) if has_attributes else ()  # in rows, as on a printed sheet
    rated = [*_abilities(c), *(Rating(row["name"], row["dots"]) for row in c["traits"])]
    rated.sort(key=lambda each: -each.value)
    return [
        Group("Attributes", "tiles", [pool("attribute", k.title(), c["attributes"][k]) for k in chain(*attributes)]),
        Group("Attacks", "rows", [attack(**each) for each in (armed if has_attributes else armed[:-1])]),
        Group("Abilities", "chips", [pool("ability", each.name, each.value) for each in rated]),
    ]


class StorytellerPages(RulesetPages):
    folders = ("storyteller", "dot_sanity")
    dot_words = dot_sanity.Words(track="Sanity", editor="Sanity, Willpower and Humanity", humanity="Humanity")
    own_rules = MappingProxyType(
        {
            "skills.md#development": "storyteller.md#experience",
            "care.md#downtime": "storyteller.md#health",
            "combat.md#the-round": "storyteller.md#initiative",
            "combat.md#dying": "storyteller.md#health",
            "making.md#a-random-character": "storyteller.md#making-a-mortal",
        }
    )
    rules_left_out = frozenset({"percentile"})
    sheet_tabs = MappingProxyType({"first": "Roll", "second": "Mind"})
    actions_tab = "first"
    occupation_label = "Concept"
    import_prompt = "Paste World of Darkness stat blocks, or drop a character that was exported from Endtimes"
    rating_word = "dice"
    usual_dice = "1D10"
    group_roll = "group-pool-roll"
    steps = MappingProxyType(
        {
            "start": PERSON,
            "attributes": Step("Attributes", ["budget", "edit/attributes"]),
            "abilities": Step("Abilities", ["budget", "edit/abilities", "edit/lores"]),
            "edges": Step("Edges", ["budget", "edit/advantages", "edit/dots", "edit/own"]),
            "ready": READY,
        }
    )

    def sheet(self, viewer: Viewer, seat: Seat, c: Json) -> Context:
        return {
            "regions": ["mortal", "experience", "dots", "health", "arms", "own", "actions"],
            "attacks": _attacks(seat.sheet, viewer.campaign.world),
            "own_traits": [],  # they are among the traits to roll
            **TRAIT_NAMES,
            **_health_track(seat.sheet),
        }

    def usual_rolls(self, c: Json, world: World) -> list[str]:
        best = sorted((row for row in c["abilities"] if row["dots"]), key=lambda row: -row["dots"])
        rolled_with = {world.rulebook.present_name(name): attribute for name, attribute in ROLLED_WITH.items()}
        own = [f"{rolled_with.get(row['name']) or ROLLED_WITH[row['group']]} + {row['name']}" for row in best[:5]]
        return [f"Perception + {world.rulebook.present_name('Alertness')}", "Willpower", *own]

    def tile(self, sheet: Sheet, c: Json, label: str) -> Json | None:
        names = label.split(" + ")
        try:
            pool = pools.from_sheet(sheet, names, 6)
        except Refusal:
            return None
        return {"dice": pool.size, "traits": dict(zip(("attribute", "ability"), names, strict=False))}

    def affordable(self, sheet: Sheet, world: World) -> list[experience.Offer]:
        return [offer for offer in experience.offers(sheet, world) if offer.price <= sheet.experience]

    def vitals(self, c: Json) -> list[Figure]:
        temporary, _, willpower = dot_sanity.roster_figures(c)
        levels, taken = len(health.LEVELS), sum(c["damage"][kind] for kind in DAMAGE_MARKS)
        return [temporary, willpower, Figure(_wounds(c) or "Health", levels - taken, levels, "health")]

    def facts(self, c: Json, world: World) -> list[Fact]:
        return [("Nature", c["nature"]), ("Demeanor", c["demeanor"])]

    def has_body(self, sheet: Sheet, world: World) -> bool:
        return bool(_has_attributes(sheet) or sheet.weapons or health.boxes(sheet.damage))

    def stat_block(self, sheet: Sheet, c: Json, world: World) -> StatBlock:
        vitals = self.vitals(c)[1:] if self.has_body(sheet, world) else []
        harm = Choice("Damage", "get", url("act", c["id"], "take-damage"))
        return StatBlock(vitals, harm=harm, groups=_stat_groups(sheet, c, world))

    def editor(self, viewer: Viewer, seat: Seat) -> Context:
        return TRAIT_NAMES | {
            "regions": ["attributes", "abilities", "lores", "advantages", "dots", "own"],
            "standard_abilities": viewer.campaign.world.rulebook.abilities,
            "backgrounds": list(viewer.campaign.world.rulebook.backgrounds),
        }

    def creation(self, viewer: Viewer, seat: Seat, c: Json, step: str) -> Context:
        if step not in ALLOWANCES:
            return {}
        (part, cost), allowances = ALLOWANCES[step], c["budget"]["allowances"]
        return {"allowances": [*allowances[part], allowances[-1]], "freebie_cost": cost}

    def roster_figures(self, c: Json) -> list[Figure]:
        return dot_sanity.roster_figures(c)

    def troubles(self, c: Json, now: int) -> list[Remark]:
        return [*dot_sanity.troubles(c), Remark(_wounds(c))]

    def sanity(self, c: Json) -> int | None:
        return int(c["dot_sanity"]["temporary"])

    def watched(self, sheet: Sheet, name: str, world: World) -> int | None:
        trait = pools.traits(sheet).get(plain(name))
        return trait.dots if trait else None

    def horror_panels(self, viewer: Viewer, npcs: list[Seat]) -> list[HorrorPanel]:
        return [dot_sanity.horror_panel(viewer, "Show them something")]

    def rolls(self, seat: Seat, world: World) -> Iterator[Choice]:
        for trait in pools.traits(seat.sheet).values():
            slot = "attribute" if trait.group == "attribute" else "ability"
            yield Choice(f"{seat} · {trait.name}", "get", url("act", seat.pk, "pool-roll"), {slot: trait.name})

    def phrases(self, world: World) -> tuple[Phrase, ...]:
        usual = (*map(str.title, ATTRIBUTE_NAMES), *VIRTUES.values(), "Willpower", "Humanity")
        book = world.rulebook
        return dot_phrases.LOSS, *dot_phrases.pools((*usual, *book.abilities, *book.traits), book.former_names)

    def therapies(self, world: World) -> dict[str, str]:
        return dot_sanity.THERAPIES

    def injury(self, card: Json) -> str:
        return f"{wounds}." if (wounds := _wounds(card["c"])) else ""

    def combatant_options(self, viewer: Viewer, seat: Seat, card: Json) -> Context:
        again = Choice("Roll initiative again", "get", url("act", seat.pk, "roll-initiative"))
        return {"choices": [again] if viewer.is_keeper else []}

    def printed(self, sheet: Sheet, c: Json, world: World) -> Context:
        person = [(key.title(), c[key]) for key in ("nature", "demeanor", "age", "pronouns", "home")]
        facts = [("Player", c["player"]), ("Concept", c["occupation"]), *person, ("Experience", c["experience"] or "")]
        return {"facts": facts, "attacks": _attacks(sheet, world)[:-1], **TRAIT_NAMES, **_health_track(sheet)}

    def summary(self, c: Json, world: World) -> Summary:
        dots = dot_sanity.summary(c)
        attributes = [(name[:3], rating) for name, rating in c["attributes"].items()]
        return Summary([c["damage"]["level"]], attributes + dots.figures, _abilities(c) + dots.ratings)

    def imported(self, c: Json) -> tuple[list[Fact], list[Fact]]:
        lores = [Rating(lore_title(row["name"]), row["dots"]) for row in c["dot_sanity"]["lores"]]
        skills = ", ".join(f"{each.name} {each.value}" for each in _abilities(c) + lores)
        backgrounds = ", ".join(f"{row['name']} {row['dots']}" for row in (*c["backgrounds"], *c["traits"]))
        virtues = ", ".join(f"{VIRTUES[key]} {dots}" for key, dots in c["virtues"].items())
        mind = f"Willpower {c['dot_sanity']['willpower']['permanent']}, Humanity {c['dot_sanity']['humanity']}"
        lines = [("Abilities", skills), ("Advantages", backgrounds), ("Virtues", f"{virtues}, {mind}")]
        lines.append(("Weapons", ", ".join(row["name"] for row in c["weapons"])))
        return list(c["attributes"].items()), lines
