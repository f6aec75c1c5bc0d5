"""Who sees what of the rulebook. Pages, REST, the TOML file and exports are all built from what this gives."""

from campaigns.visibility.viewer import Sight, Viewer
from rules.core.rulebook import FIGURES, Contents
from rules.core.sheet import plain
from sheets.fields import Json

# Players see these whole, and the spells and tomes that they have met. The rest is for keepers alone.
PUBLIC = ("skills", "occupations", "abilities", "backgrounds", "traits", "pools", "weapons", "thresholds", "prices")


def contents(viewer: Viewer) -> Contents:
    whole = viewer.campaign.world.rulebook.contents
    if viewer.is_keeper:
        return whole
    seen = {part: rows if part in PUBLIC else {} for part, rows in whole.items()}
    if not (whole["spells"] or whole["tomes"]):
        return seen
    sheets = [seat.sheet for seat in viewer.roster.characters if viewer.sight(seat) >= Sight.SHEET]
    spells = {plain(spell.name) for sheet in sheets for spell in sheet.spells.values()}
    packs = [viewer.campaign.stashed.gear, *(sheet.gear for sheet in sheets)]
    tomes = {plain(gear.name) for pack in packs for gear in pack.values()}
    return seen | {
        "spells": {id: row for id, row in whole["spells"].items() if plain(row["name"]) in spells},
        "tomes": {
            id: row | {"spells": [name for name in row["spells"] if plain(name) in spells]}
            for id, row in whole["tomes"].items()
            if plain(row["name"]) in tomes
        },
    }


def as_json(viewer: Viewer) -> Json:
    seen, world = contents(viewer), viewer.campaign.world
    return {"preset": world.rulebook.preset} | {
        part: seen[part] if part in FIGURES else [{"id": id, **row} for id, row in seen[part].items()]
        for part in world.ruleset.rulebook_parts
    }
