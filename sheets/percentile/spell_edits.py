"""Writing spells onto a sheet by hand (T19a)."""

from typing import Any

from msgspec.structs import replace

from rules.core.sheet import SPELL_COSTS, UNKNOWN_COST, Sheet, Spell, plain
from rules.core.world import World
from rules.percentile.sanity import spells
from sheets.rows import Patch, merged


def with_spells(sheet: Sheet, patches: list[Patch], world: World, *, by_keeper: bool) -> Sheet:
    """A player's spell takes nothing from the rulebook, which may hold one of that name that they have not met."""

    def new(name: str) -> Spell:
        return spells.as_listed(name, world.rulebook) if by_keeper else spells.of_unknown_cost(name)

    def listed_id(name: str) -> str:
        """As a learned spell has, so that it is still known once the rulebook renames it."""
        return world.rulebook.spell_ids.get(plain(name), name) if by_keeper else name

    return replace(sheet, spells=merged("spells", sheet.spells, patches, new, _updated, listed_id))


def _updated(spell: Spell, **fields: Any) -> Spell:
    """Whoever first states a cost states all of it, so that 4 MP means no POW and no SAN."""
    stated = any(fields.get(key, UNKNOWN_COST) != UNKNOWN_COST for key in SPELL_COSTS)
    if stated and all(getattr(spell, key) == UNKNOWN_COST for key in SPELL_COSTS):
        fields = dict.fromkeys(SPELL_COSTS, "0") | fields
    return replace(spell, **fields)
