"""Editing skills. A Reputation is a skill too, though the JSON lists it apart and by its group."""

from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, Skill, plain
from rules.core.world import World
from rules.percentile.combat.weapons import new_skill
from rules.percentile.skills import catalogue, values
from rules.percentile.skills.catalogue import BACKGROUND_REPUTATION, REPUTATION
from sheets.rows import Patch, merged


def _is_reputation(skill: Skill) -> bool:
    return catalogue.family(skill.name) == REPUTATION


def with_skills(sheet: Sheet, skills: list[Patch], reputations: list[Patch], world: World) -> Sheet:
    has_background = any(_is_reputation(skill) and skill.start for skill in sheet.skills.values())
    has_background |= any(patch.get("background") for patch in reputations)

    def create(name: str) -> Skill:
        nonlocal has_background
        skill = new_skill(name, world)
        if _is_reputation(skill) and not catalogue.subject(name):
            raise Refusal("A Reputation needs a group, as in Reputation (Dockers).", "skills")
        if has_background or not _is_reputation(skill):
            return skill
        has_background = True
        return replace(skill, start=BACKGROUND_REPUTATION)

    def update(skill: Skill, *, ticked: bool | None = None, background: bool | None = None, **fields: Any) -> Skill:
        if ticked is not None and ticked != bool(skill.ticks):
            fields["ticks"] = int(ticked)
        if background is not None and _is_reputation(skill):
            fields["start"] = BACKGROUND_REPUTATION if background else None
        edited = replace(skill, **fields)
        # A value that was unset and still equals the default stays unset, so that it keeps following the default.
        return (
            replace(edited, value=None)
            if skill.value is None and edited.value == values.start(sheet, edited, world)
            else edited
        )

    rows = merged("skills", sheet.skills, (_named(sheet, patch, world) for patch in skills), create, update)
    rows = merged("reputations", rows, (_named(sheet, patch, world) for patch in reputations), create, update)
    return replace(sheet, skills=rows)


def _named(sheet: Sheet, patch: Patch, world: World) -> Patch:
    patch = dict(patch)
    if "group" in patch:
        patch["name"] = catalogue.reputation(patch.pop("group"))
    if "name" in patch:
        patch["name"] = catalogue.spelled(patch["name"], world)
    row = sheet.skills.get(patch.get("id") or sheet.skill_id(patch.get("name", "")) or "")
    if patch.get("remove") and row and row.name in world.rulebook.skills and not sheet.creature:
        return {"name": row.name, "value": None, "ticked": False}  # a standard skill is reset, not removed
    return patch


def require_known(sheet: Sheet, name: str, world: World, field: str) -> None:
    """A skill that is on the sheet or in the list, or a family of them such as Pilot."""
    if sheet.skill_id(name) or plain(catalogue.family(name)) in catalogue.spellings(world):
        return
    own = [spelling for skill in sheet.skills.values() for spelling in (skill.name, catalogue.family(skill.name))]
    known = catalogue.spellings(world) | {plain(spelling): spelling for spelling in own}
    if plain(name) not in known:
        close = get_close_matches(plain(name), known, n=1)
        hint = f"Did you mean {known[close[0]]}?" if close else "Add it under Skills first."
        raise Refusal(f"There is no skill called “{name}”. {hint}", field)
