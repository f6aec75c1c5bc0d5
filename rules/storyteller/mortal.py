"""Making a mortal: its first dots, its budget, and one drawn by chance."""

from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.rulebook import Rulebook, row_id
from rules.core.sheet import Sheet
from rules.percentile.sanity.mind import Mind
from rules.storyteller.dots import (
    ABILITY_GROUPS,
    ATTRIBUTE_NAMES,
    ATTRIBUTES,
    VIRTUES,
    Ability,
    DotSanity,
    Pool,
    Rating,
    Willpower,
)

ATTRIBUTE_DOTS, ABILITY_DOTS, BACKGROUND_DOTS, VIRTUE_DOTS, FREEBIES = (6, 4, 3), (11, 7, 4), 5, 7, 21
HIGHEST = 5
CONCEPTS = ("Night nurse", "Cab driver", "Insurance investigator", "Radio host", "Graduate student", "Beat cop")


def first_rows(rulebook: Rulebook) -> dict[str, dict[str, Any]]:
    """What every sheet starts with, by the sheet's field and the row's id."""
    rows: dict[str, list[Ability | Rating | Pool]] = {
        "abilities": [Ability(it.name, group=it.group) for it in rulebook.abilities.values()],
        "traits": [Rating(it.name, it.dots) for it in rulebook.traits.values()],
        "pools": [
            Pool(it.name, it.max if it.current is None else it.current, it.max) for it in rulebook.pools.values()
        ],
    }
    return {part: dict(zip(rulebook.contents[part], listed, strict=True)) for part, listed in rows.items()}


def blank(name: str, rulebook: Rulebook, *, draft: bool) -> Sheet:
    """A draft has only its free dots. One that is in play at once has ordinary virtues."""
    virtues = dict(zip(VIRTUES, (1, 1, 1) if draft else (4, 3, 3), strict=True))
    sheet = Sheet(
        name,
        sanity=Mind(has_san=False),
        attributes=dict.fromkeys(ATTRIBUTE_NAMES, 1),
        virtues=dict.fromkeys(VIRTUES, 0),
        dot_sanity=DotSanity(humanity=1, willpower=Willpower(1, 1)),
    )
    return with_virtues(replace(sheet, **first_rows(rulebook)), virtues)


def with_virtues(sheet: Sheet, changed: dict[str, int]) -> Sheet:
    """While a character is being made, Humanity moves with Conscience and Self-Control, and Willpower with Courage."""
    edited, mind = replace(sheet, virtues=sheet.virtues | changed), sheet.dot_sanity
    will = _bounded(mind.willpower.permanent + _free_willpower(edited) - _free_willpower(sheet), 10)
    humanity = humanity_after(sheet, edited)
    return replace(edited, dot_sanity=replace(mind, humanity=humanity, willpower=Willpower(will, will)))


def humanity_after(old: Sheet, edited: Sheet) -> int:
    """A draft's Humanity after an edit: what its virtues now give, plus the dots that were bought on top."""
    bought = old.dot_sanity.humanity - _free_humanity(old)
    return _bounded(_free_humanity(edited) + bought, edited.dot_sanity.permanent)


def _bounded(dots: int, most: int) -> int:
    return min(most, max(1, dots))


def _free_humanity(sheet: Sheet) -> int:
    return _bounded(sheet.virtues["conscience"] + sheet.virtues["self_control"], sheet.dot_sanity.permanent)


def _free_willpower(sheet: Sheet) -> int:
    return max(1, sheet.virtues["courage"])


@dataclass(frozen=True)
class Allowance:
    label: str
    spent: int
    dots: int
    price: int  # in freebies, for each dot over (W14)


def allowances(sheet: Sheet) -> list[Allowance]:
    """The group with the most dots gets the largest allowance, so nobody has to rank them first."""
    mind, virtues = sheet.dot_sanity, sheet.virtues
    attributes = {group: sum(max(0, sheet.attributes[key] - 1) for key in keys) for group, keys in ATTRIBUTES.items()}
    abilities = {
        f"{group}s": sum(a.dots for a in sheet.abilities.values() if a.group == group) for group in ABILITY_GROUPS
    }
    abilities["knowledges"] += sum(lore.dots for lore in sheet.lores.values())
    found = []
    for spent, dots, price in (attributes, ATTRIBUTE_DOTS, 5), (abilities, ABILITY_DOTS, 2):
        ranked = sorted(spent, key=spent.__getitem__, reverse=True)
        found += [Allowance(group.title(), spent[group], dots[ranked.index(group)], price) for group in spent]
    return [
        *found,
        Allowance("Backgrounds", sum(row.dots for row in sheet.backgrounds.values()), BACKGROUND_DOTS, 1),
        Allowance("Virtues", sum(max(0, dots - 1) for dots in virtues.values()), VIRTUE_DOTS, 2),
        Allowance("Humanity", mind.humanity, _free_humanity(sheet), 1),
        Allowance("Willpower", mind.willpower.permanent, _free_willpower(sheet), 1),
    ]


def freebies_spent(sheet: Sheet) -> int:
    return sum(max(0, each.spent - each.dots) * each.price for each in allowances(sheet))


def warnings(sheet: Sheet) -> list[str]:
    over = freebies_spent(sheet) - FREEBIES
    highest = max([*sheet.attributes.values(), *(row.dots for row in sheet.abilities.values())])
    lacking = [key.title() for key, dots in sheet.attributes.items() if not dots]
    lacking += [VIRTUES[key] for key, dots in sheet.virtues.items() if not dots]
    found = {
        f"At 0, though the first dot is free: {', '.join(lacking)}.": bool(lacking),
        f"Over the budget by {over} freebie points.": over > 0,
        f"An attribute or ability is over {HIGHEST}.": highest > HIGHEST,
    }
    return [warning for warning, applies in found.items() if applies]


def _spread(draw: Random, names: tuple[str, ...], dots: int, *, start: int, most: int) -> dict[str, int]:
    room = [name for name in names for _ in range(most - start)]
    drawn = draw.sample(room, min(dots, len(room)))
    return {name: start + drawn.count(name) for name in names}


def invent(actor: Actor) -> None:
    draw, rulebook = actor.play.dice.chance, actor.world.rulebook
    names: tuple[str, ...]
    attributes: dict[str, int] = {}
    for names, dots in zip(ATTRIBUTES.values(), draw.sample(ATTRIBUTE_DOTS, 3), strict=True):
        attributes |= _spread(draw, names, dots, start=1, most=4)
    abilities: dict[str, int] = {}
    for group, dots in zip(ABILITY_GROUPS, draw.sample(ABILITY_DOTS, 3), strict=True):
        names = tuple(it.name for it in rulebook.abilities.values() if it.group == group)
        abilities |= _spread(draw, names, dots + 2, start=0, most=4)  # six dots for 12 freebies
    backgrounds = _spread(draw, tuple(rulebook.backgrounds), BACKGROUND_DOTS + 7, start=0, most=4)  # 7 more freebies
    sheet = blank(actor.sheet.name, rulebook, draft=True)
    sheet = with_virtues(sheet, _spread(draw, tuple(VIRTUES), VIRTUE_DOTS, start=1, most=HIGHEST))
    actor.sheet = replace(
        sheet,
        occupation=draw.choice(CONCEPTS),
        attributes=attributes,
        abilities={key: replace(row, dots=abilities[row.name]) for key, row in sheet.abilities.items()},
        backgrounds={row_id(name, ()): Rating(name, dots) for name, dots in backgrounds.items() if dots},
    )
    will = sheet.virtues["courage"] + 2  # the last 2 freebies
    actor.change_dots(willpower=Willpower(will, will))
