"""What a player may see of each kind of record. Whatever is not listed here is for keepers alone."""

from collections.abc import Container

from campaigns.models import Campaign, Event, Member, Seat
from rules.core.sheet import Sheet

# A sheet's fields, for those who know of the character, those who may read it, and its player.
GLIMPSE = frozenset({"name", "description", "portrait"})
FIGURES = GLIMPSE | {
    "occupation", "age", "aged", "pronouns", "home", "background", "citizenship", "creature", "braincased",
    "link_rating", "move", "characteristics", "hp", "extra_hp", "armour", "wounds", "tended", "mp", "mp_since",
    "skills", "money", "experience", "gear", "weapons", "extras", "spells", "tomes_read", "weeks_studied",
    "effects", "sanity",
    "nature", "demeanor", "attributes", "abilities", "backgrounds", "virtues", "damage",
    "dot_sanity", "lores", "derangements", "traits", "pools", "game",
}  # fmt: skip
OWN = FIGURES | {"private_notes", "afflictions", "bouts"}

# The fields whose changes a player sees, in an event that is open to them. A character must also be their own.
CHANGES = {
    Seat.KIND: OWN | {"kind", "player_id", "shown", "shared", "in_play", "status", "deleted"},
    Campaign.KIND: frozenset({"name", "clock", "scene", "session", "playing", "options", "stash", "deleted"}),
    Member.KIND: frozenset({"active", "is_keeper"}),
    Event.KIND: frozenset({"audience", "undone"}),
}


def only(sheet: Sheet, fields: Container[str]) -> Sheet:
    """The other fields are left at their defaults."""
    return Sheet(**{name: getattr(sheet, name) for name in sheet.__struct_fields__ if name in fields})


def is_listed(kind: str, path: str) -> bool:
    return path.partition("/")[0] in CHANGES.get(kind, ())
