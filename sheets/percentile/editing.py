"""Editing an Endtimes character. Figures derived from an edited one follow it, unless they were sent too."""

from functools import partial

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile import figures, injury
from rules.percentile.combat import weapons
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import State
from sheets import equipment
from sheets.percentile import renaming
from sheets.percentile.skill_edits import require_known, with_skills
from sheets.rows import Patch, as_sent, within

AS_SENT = ("background", "citizenship", "creature", "braincased", "link_rating", "move", "armour", "san_loss")


def edited(old: Sheet, patch: Patch, world: World) -> Sheet:
    sheet = as_sent(old, patch, *AS_SENT)
    if "link_rating" not in patch and (old.background == "offline") != (sheet.background == "offline"):
        sheet = replace(sheet, link_rating=0 if sheet.background == "offline" else 10)  # S6
    if "characteristics" in patch:
        sheet = figures.rebuilt(sheet, patch["characteristics"], world)
    if "extra_hp" in patch:
        hardier = replace(sheet, extra_hp=patch["extra_hp"])
        sheet = replace(hardier, hp=max(figures.LOWEST_HP, figures.max_hp(hardier) - injury.missing(sheet)))
    if "skills" in patch or "reputations" in patch:
        sheet = with_skills(sheet, patch.get("skills", []), patch.get("reputations", []), world)
        sheet = renaming.following_skills(old, sheet)
    if "weapons" in patch:
        sheet = weapons.with_skills(
            renaming.following_weapons(old, equipment.with_weapons(sheet, patch, world), world), world
        )
    sheet = equipment.with_gear(sheet, patch, world, partial(require_known, sheet, world=world, field="gear"))
    if (hp := patch.get("hp", {}).get("current")) is not None:
        sheet = injury.with_hp(sheet, within("hp", hp, old.hp, figures.max_hp(sheet)))
    if (mp := patch.get("mp", {}).get("current")) not in (None, figures.current_mp(sheet, world)):
        mp = within("mp", mp, figures.current_mp(old, world), figures.max_mp(sheet))
        sheet = figures.with_mp(sheet, mp, world)
    return _with_sanity(sheet, old, patch["sanity"], world) if "sanity" in patch else sheet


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
