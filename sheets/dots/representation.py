from typing import Any

from msgspec.structs import asdict

from rules.core.sheet import Sheet
from rules.dot_sanity import track
from rules.storyteller import health, mortal
from sheets.fields import Json


def listed(rows: dict[str, Any]) -> list[Json]:
    return [{"id": key, **asdict(row)} for key, row in rows.items()]


def mortal_json(sheet: Sheet) -> Json:
    return {
        "nature": sheet.nature,
        "demeanor": sheet.demeanor,
        "attributes": sheet.attributes,
        "abilities": sorted(listed(sheet.abilities), key=lambda row: row["name"].casefold()),
        "backgrounds": listed(sheet.backgrounds),
        "virtues": sheet.virtues,
    }


def damage_json(sheet: Sheet) -> Json:
    return asdict(sheet.damage) | {"level": health.level(sheet.damage), "penalty": health.penalty(sheet.damage)}


def dot_sanity_json(sheet: Sheet) -> Json:
    mind, rows = sheet.dot_sanity, sheet.derangements
    derangements = [
        {
            "id": key,
            "name": row.name,
            "dots": row.dots,
            "severity": track.SEVERITIES[row.dots],
            "difficulty": track.difficulty(row),
            "linked_to": [it.name for other, it in rows.items() if other in row.linked_to or key in it.linked_to],
        }
        for key, row in rows.items()
    ]
    return {
        "permanent": mind.permanent,
        "temporary": mind.temporary,
        "max_temporary": track.max_temporary(sheet),
        "humanity": mind.humanity,
        "foul": mind.foul,
        "willpower": asdict(mind.willpower),
        "lores": listed(sheet.lores),
        "derangements": derangements,
        "dots_owed": len(mind.owed),
        "out_of_play": mind.permanent == 0,
    }


def mortal_budget_json(sheet: Sheet) -> Json:
    return {
        "allowances": [{"label": a.label, "spent": a.spent, "points": a.dots} for a in mortal.allowances(sheet)]
        + [{"label": "Freebies", "spent": mortal.freebies_spent(sheet), "points": mortal.FREEBIES}],
        "warnings": mortal.warnings(sheet),
    }
