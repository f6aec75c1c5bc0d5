"""The Storyteller part of a sheet's JSON."""

from msgspec.structs import asdict

from rules.core.sheet import Sheet
from rules.storyteller import health, mortal
from sheets.fields import Json
from sheets.representation import listed


def mortal_json(sheet: Sheet) -> Json:
    return {
        "nature": sheet.nature,
        "demeanor": sheet.demeanor,
        "attributes": sheet.attributes,
        "abilities": sorted(listed(sheet.abilities), key=lambda row: row["name"].casefold()),
        "backgrounds": listed(sheet.backgrounds),
        "virtues": sheet.virtues,
        "experience": sheet.experience,
    }


def damage_json(sheet: Sheet) -> Json:
    return asdict(sheet.damage) | {"level": health.level(sheet.damage), "penalty": health.penalty(sheet.damage)}


def budget_json(sheet: Sheet) -> Json:
    return {
        "allowances": [{"label": a.label, "spent": a.spent, "points": a.dots} for a in mortal.allowances(sheet)]
        + [{"label": "Freebies", "spent": mortal.freebies_spent(sheet), "points": mortal.FREEBIES}],
        "warnings": mortal.warnings(sheet),
    }
