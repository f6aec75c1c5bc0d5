"""The percentile part of a sheet's JSON."""

from msgspec.structs import asdict

from rules.core import readings
from rules.core.sheet import CHARACTERISTICS, Sheet
from rules.core.world import World
from rules.percentile import figures, injury
from rules.percentile.combat import limbs, styles, weapons
from rules.percentile.creation import budget
from rules.percentile.sanity import states, traits
from rules.percentile.skills import catalogue, values
from rules.percentile.skills.chance import adjusted, of_row, of_skill
from sheets.fields import Json
from sheets.representation import game_time, listed, unmarked


def vitals_json(sheet: Sheet, world: World) -> Json:
    mind, has_traits = sheet.sanity, world.options.traits
    bout, state = traits.running_bout(mind, world), states.state(sheet, world)
    return {
        "hp": {"current": sheet.hp, "max": figures.max_hp(sheet)},
        "health": injury.health(sheet, world),
        "untreated_wounds": injury.untreated(sheet),
        "mp": {"current": figures.current_mp(sheet, world), "max": figures.max_mp(sheet)},
        "sanity": {
            "current": traits.san_if_any(sheet, world),
            "score": mind.score,
            "max": traits.max_san(sheet, world),
            "order": mind.order,
            "disorder": mind.disorder,
            "humanity": traits.humanity(sheet),
            "max_order": traits.max_order(sheet),
            "insanity_level": traits.insanity_level(sheet),
            "resting_state": traits.resting_state(mind).value if has_traits else None,
            "state": state and state.value,
            "condition": traits.condition(sheet, world).value,
            "condition_ends": game_time(bout.until) if bout else None,
            "lost_this_hour": traits.lost_this_hour(mind, world),
            "breaking_point": traits.breaking_point(sheet, world),
            "propped": mind.propped and traits.san(sheet, world) > traits.natural_limit(sheet, world),
            "order_leans": mind.order_leans,
            "disorder_leans": mind.disorder_leans,
            "forms": asdict(mind.forms),
        },
    }


def _tomes(sheet: Sheet, world: World) -> list[Json]:
    book = world.rulebook
    return [
        {
            "id": id,
            "name": book.tome(id).name,
            "read": bool(readings.reading_id(sheet, book, id)),
            "weeks": book.tome(id).weeks,
            "weeks_studied": sheet.weeks_studied.get(id, 0),
        }
        for id in readings.met(sheet, book)
    ]


def figures_json(sheet: Sheet, world: World) -> Json:
    return {
        "background": sheet.background,
        "citizenship": sheet.citizenship,
        "creature": sheet.creature,
        "braincased": sheet.braincased,
        "link_rating": sheet.link_rating,
        "characteristics": {key: sheet.characteristics.get(key) for key in CHARACTERISTICS},
        "effective_characteristics": {key: figures.characteristic(sheet, key) for key in CHARACTERISTICS},
        **{name.lower(): figures.named_roll(sheet, name) for name in figures.NAMED_ROLLS},
        "move": sheet.move,
        "effective_move": limbs.move(sheet, world),
        "extra_hp": sheet.extra_hp,
        "armour": sheet.armour,
        "damage_bonus": figures.damage_bonus(sheet),
        "action_order": figures.action_order(sheet, dex_rule=world.options.dex_rule),
        "spells": unmarked(sheet.spells),
        "tomes": _tomes(sheet, world),
        "styles": _styles(sheet, world) if world.options.martial_arts == "extras" else [],
    }


def skills_json(sheet: Sheet, world: World) -> Json:
    skills, reputations = [], []
    ordinary, may_differ = values.ordinary(sheet, world), adjusted(sheet, world)
    for skill_id, skill in sorted(sheet.skills.items(), key=lambda row: row[1].name.casefold()):
        name = skill.name
        is_ordinary = name in ordinary and skill.start is None
        default = ordinary[name] if is_ordinary else values.start(sheet, skill, world)
        value = default if skill.value is None else skill.value
        effective = value if is_ordinary else values.capped(value, sheet, skill, world)
        row = {
            "id": skill_id,
            "value": value,
            "effective": effective,
            "ticked": skill.ticks > 0,
            "default": default,
            "occupational": skill.occupational,
            "chance": of_row(sheet, skill, world).value if skill_id in may_differ else effective,
        }
        if catalogue.family(name) == catalogue.REPUTATION:
            reputations.append(row | {"group": catalogue.subject(name), "background": bool(skill.start)})
        elif is_ordinary or values.available(sheet, skill, world):
            row["name"], row["uncapped"] = name, skill.uncapped
            skills.append(row)
    return {"skills": skills, "reputations": reputations, "attacks": _attacks(sheet, world)}


def _attacks(sheet: Sheet, world: World) -> list[Json]:
    full = (figures.damage_bonus(sheet) or "").removeprefix("0")
    bonuses = {"none": "", "half": full and f"{full[0]}½×{full[1:]}", "full": full}
    return [
        {
            "weapon": weapon.name,
            "chance": of_skill(sheet, weapons.skill_of(weapon), world).value,
            "damage": weapon.damage + bonuses[weapon.bonus],
        }
        for weapon in weapons.carried(sheet, world)
    ]


def _styles(sheet: Sheet, world: World) -> list[Json]:
    return [
        {
            "skill": sheet.skills[style].name,
            "unspent": unspent,
            "extras": [extra for extra in listed(sheet.extras) if extra["style"] == style],
        }
        for style, unspent in styles.unspent(sheet, world).items()
    ]


def budget_json(sheet: Sheet, world: World) -> Json:
    points = budget.budget(sheet, world)
    return {
        "allowances": [
            {"label": "Occupation", "spent": points.occupation_spent, "points": points.occupation_points},
            {"label": "Personal", "spent": points.personal_spent, "points": points.personal_points},
        ],
        "warnings": budget.warnings(sheet, world),
    }
