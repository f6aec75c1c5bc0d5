"""Applying a validated edit to a sheet."""

from typing import Any

from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Affliction, plain
from rules.core.world import World
from rules.storyteller.dots import Pool, Rating
from sheets.dot_sanity.editing import edit_dot_sanity
from sheets.percentile.spell_edits import with_spells
from sheets.registry import SHEET_TYPES, sheet_type
from sheets.rows import Patch, as_sent, merged, within

WORDS = ("name", "description", "wants", "private_notes", "keeper_notes")
AS_SENT = (*WORDS, "occupation", "age", "pronouns", "home", "money")


def edit(actor: Actor, patch: Patch, *, building: bool) -> None:
    """`building`: the character is still being made."""
    world = actor.world
    _refuse_foreign_fields(patch, world)
    sheet = sheet_type(world).edited(as_sent(actor.sheet, patch, *AS_SENT), patch, world, building=building)
    if "traits" in patch:
        sheet = replace(sheet, traits=merged("traits", sheet.traits, patch["traits"], Rating))
    if "pools" in patch:
        sheet = replace(sheet, pools=merged("pools", sheet.pools, patch["pools"], Pool, _update_pool))
    if "afflictions" in patch:
        sheet = replace(sheet, afflictions=merged("afflictions", sheet.afflictions, patch["afflictions"], Affliction))
    if "spells" in patch:
        sheet = with_spells(sheet, patch["spells"], world, by_keeper=actor.play.by_keeper)
    for field in patch.keys() & {"gear", "spells"}:
        rows = _marked(getattr(actor.sheet, field), getattr(sheet, field), by_player=not actor.play.by_keeper)
        sheet = replace(sheet, **{field: rows})
    actor.sheet = sheet
    if patch.get("dot_sanity"):
        edit_dot_sanity(actor, patch["dot_sanity"], building=building)


def _marked(old: dict[str, Any], new: dict[str, Any], *, by_player: bool) -> dict[str, Any]:
    """Note who gave each row its name, since a name alone must not open the rulebook's tome or spell to a player."""
    named = (id for id, row in new.items() if id not in old or plain(old[id].name) != plain(row.name))
    return new | {id: replace(new[id], written_in=by_player) for id in named}


def _refuse_foreign_fields(patch: Patch, world: World) -> None:
    ours = sheet_type(world).serializer.declared()
    theirs = [each.serializer.declared() for each in SHEET_TYPES.values()]
    foreign = [key for key in patch if key not in ours and any(key in fields for fields in theirs)]
    if patch.get("dot_sanity") and not world.dots:
        foreign.append("dot_sanity")
    if foreign:
        raise Refusal("A character under these rules has no such field.", foreign[0])


def _update_pool(pool: Pool, **fields: Any) -> Pool:
    edited = replace(pool, **fields)
    return replace(edited, current=within("pools", edited.current, pool.current, edited.max))
