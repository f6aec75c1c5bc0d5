"""Who sees what of the rulebook. Pages, REST, the TOML file and exports are all built from what this gives."""

from campaigns.journal import prose
from campaigns.rulebook.texts import with_texts
from campaigns.visibility.viewer import Sight, Viewer
from rules.core import readings
from rules.core.rulebook import FIGURES, Contents
from rules.core.sheet import Sheet, plain
from sheets.fields import Json

# Players see these whole, and the spells and tomes that they have met. The rest is for keepers alone.
PUBLIC = ("skills", "occupations", "abilities", "backgrounds", "traits", "pools", "weapons", "thresholds", "prices")


def _readable_sheets(viewer: Viewer) -> list[Sheet]:
    return [seat.sheet for seat in viewer.roster.characters if viewer.sight(seat) >= Sight.SHEET]


def tomes_met(viewer: Viewer) -> list[str]:
    """The ids of those in the stash, and those that a character whom the viewer may read has met."""
    book = viewer.campaign.world.rulebook
    if viewer.is_keeper or not book.tomes:
        return list(book.contents["tomes"])
    met = readings.carried(viewer.campaign.stashed.gear.values(), book)
    met.update(id for sheet in _readable_sheets(viewer) for id in readings.met(sheet, book))
    return [id for id in book.contents["tomes"] if id in met]


def tomes_to_offer(viewer: Viewer, reader: Sheet) -> dict[str, str]:
    """Labels by name. The reader's own come first, and of those the ones with something left to teach."""
    book = viewer.campaign.world.rulebook
    own = sorted(readings.met(reader, book), key=lambda id: not readings.has_more_to_teach(reader, book, id))
    return {
        book.tome(id).name: f"{book.tome(id).name} ({readings.standing(reader, book, id)})"
        for id in own + tomes_met(viewer)
    }


def contents(viewer: Viewer) -> Contents:
    book = viewer.campaign.world.rulebook
    if viewer.is_keeper:
        return book.contents
    whole = with_texts(book.contents, prose.without_secrets)
    seen = {part: rows if part in PUBLIC else {} for part, rows in whole.items()}
    if not (whole["spells"] or whole["tomes"]):
        return seen
    known = {name for sheet in _readable_sheets(viewer) for name in readings.spells_known(sheet, book)}
    met = {id: whole["tomes"][id] for id in tomes_met(viewer)}
    return seen | {
        "spells": {id: row for id, row in whole["spells"].items() if plain(row["name"]) in known},
        "tomes": {id: row | {"spells": [it for it in row["spells"] if plain(it) in known]} for id, row in met.items()},
    }


def as_json(viewer: Viewer) -> Json:
    seen, world = contents(viewer), viewer.campaign.world
    return {"preset": world.rulebook.preset} | {
        part: seen[part] if part in FIGURES else [{"id": id, **row} for id, row in seen[part].items()]
        for part in world.ruleset.rulebook_parts
    }
