"""Applying a validated edit to a sheet. Figures that hang on an edited one move with it, unless they were sent too."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Gear, Sheet, Spell, Weapon
from rules.core.world import World
from rules.percentile import figures, injury
from rules.percentile.combat import weapons
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills import catalogue
from sheets import renaming
from sheets.dots.editing import edit_dot_sanity, with_dots
from sheets.rows import Patch, merged, within
from sheets.serializers import MortalSerializer, PercentileSerializer
from sheets.skill_edits import require_known, with_skills

AS_SENT = (
    "name", "description", "occupation", "age", "background", "citizenship", "creature", "braincased", "link_rating",
    "pronouns", "home", "nature", "demeanor", "move", "armour", "san_loss", "private_notes", "keeper_notes",
)  # fmt: skip


def edit(actor: Actor, patch: Patch, *, building: bool) -> None:
    """`building`: the character is still being made."""
    world = actor.world
    other_game = PercentileSerializer if world.storyteller else MortalSerializer
    foreign = [key for key in patch if key in other_game.declared()]
    if patch.get("dot_sanity") and not world.dots:
        foreign.append("dot_sanity")
    if foreign:
        raise Refusal("A character under these rules has no such field.", foreign[0])
    actor.sheet = with_dots(_edited(actor.sheet, patch, world), patch, building=building)
    if patch.get("dot_sanity"):
        edit_dot_sanity(actor, patch["dot_sanity"], building=building)


def _edited(old: Sheet, patch: Patch, world: World) -> Sheet:
    sheet = replace(old, **{key: patch[key] for key in AS_SENT if key in patch})
    if "link_rating" not in patch and (old.background == "offline") != (sheet.background == "offline"):
        sheet = replace(sheet, link_rating=0 if sheet.background == "offline" else 10)  # S6
    if "characteristics" in patch:
        sheet = figures.rebuilt(sheet, patch["characteristics"], world)
    if "extra_hp" in patch:
        hardier = replace(sheet, extra_hp=patch["extra_hp"])
        sheet = replace(hardier, hp=max(figures.LOWEST_HP, figures.max_hp(hardier) - injury.missing(sheet)))
    if "skills" in patch or "reputations" in patch:
        sheet = with_skills(sheet, patch.get("skills", []), patch.get("reputations", []))
        sheet = renaming.following_skills(old, sheet)
    if "weapons" in patch:
        sheet = replace(sheet, weapons=merged("weapons", sheet.weapons, patch["weapons"], weapons.new, _update_weapon))
        sheet = sheet if world.storyteller else weapons.with_skills(renaming.following_weapons(old, sheet))
    if "gear" in patch:
        sheet = replace(sheet, gear=merged("gear", sheet.gear, patch["gear"], Gear, partial(_update_gear, sheet)))
    if "spells" in patch:
        sheet = replace(sheet, spells=merged("spells", sheet.spells, patch["spells"], Spell))
    if (hp := patch.get("hp", {}).get("current")) is not None:
        sheet = injury.with_hp(sheet, within("hp", hp, old.hp, figures.max_hp(sheet)))
    if (mp := patch.get("mp", {}).get("current")) not in (None, figures.current_mp(sheet, world)):
        mp = within("mp", mp, figures.current_mp(old, world), figures.max_mp(sheet))
        sheet = figures.with_mp(sheet, mp, world)
    return _with_sanity(sheet, old, patch["sanity"], world) if "sanity" in patch else sheet


def _update_gear(sheet: Sheet, gear: Gear, **fields: Any) -> Gear:
    if "skills" in fields:
        fields["skills"] = tuple(map(catalogue.spelled, fields["skills"]))
        for name in fields["skills"]:
            if name not in gear.skills and not sheet.attributes:  # gear adds nothing to a mortal's pools
                require_known(sheet, name, "gear")
    return replace(gear, **fields)


def _update_weapon(old: Weapon, **fields: Any) -> Weapon:
    weapon = replace(old, **fields)
    unless_sent = weapon.holds if old.loaded == old.holds else min(old.loaded, weapon.holds)
    loaded = within("weapons", fields.get("loaded", unless_sent), old.loaded, weapon.holds)
    return replace(weapon, loaded=loaded, skill=catalogue.spelled(weapon.skill))


def _with_sanity(sheet: Sheet, old: Sheet, patch: Patch, world: World) -> Sheet:
    fields = dict(patch)
    state, current = fields.pop("state", None), fields.pop("current", None)
    fields["forms"] = replace(sheet.sanity.forms, **patch.get("forms", {}))
    if "current" in patch:
        fields["has_san"] = current is not None
    sheet = replace(sheet, sanity=replace(sheet.sanity, **fields))
    if current is not None and current != traits.san(sheet, world):
        most = traits.HIGHEST_SAN if sheet.sanity.propped else traits.max_san(sheet, world)
        sheet = traits.with_san(sheet, within("sanity", current, traits.san(old, world), most), world)
    if state is None or state == traits.state_of(sheet.sanity, world):
        return sheet
    return _with_state(sheet, State(state), world)


def _with_state(sheet: Sheet, state: State, world: World) -> Sheet:
    mind = sheet.sanity
    if not mind.has_san:
        raise Refusal("A being with no SAN is always in Survival.", "sanity")
    if not (bout := traits.running_bout(mind, world)):
        return replace(sheet, sanity=replace(mind, passing=traits.for_a_while(state, world)))
    if not state.disordered:
        raise Refusal("A disorder holds this mind in Imbalance or Insanity until it ends.", "sanity")
    return replace(sheet, sanity=replace(mind, bout=replace(bout, trait=state)))
