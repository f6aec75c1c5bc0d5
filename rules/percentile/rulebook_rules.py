"""Editing a percentile rulebook, and how a sheet's skills follow it. docs/rulebook.md has the rulings."""

from collections import Counter
from difflib import get_close_matches

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.rulebook import Contents, Row, Rulebook, renames
from rules.core.rulebook_rules import RulebookRules
from rules.core.sheet import Sheet, plain
from rules.core.world import World
from rules.percentile.combat import weapons
from rules.percentile.creation.newcomer import untrained
from rules.percentile.skills import catalogue, values
from rules.percentile.skills.catalogue import BRAINCASE, LISE, MYTHOS, WITH_SUBJECTS, family

# Rules look these up on a sheet by name, so under another name they would silently count as 0.
NAMED_BY_RULES = {
    MYTHOS, BRAINCASE, LISE, *WITH_SUBJECTS, *weapons.PERSONAL, "Computer Use", "Dodge", "First Aid", "Hypertech",
    "Mechanical Repair", "Medicine", "Meditation", "Occult", "Psychoanalysis", "Psychology", "Psychostructure",
    "Wealth",
}  # fmt: skip
DEFAULTS = ("default", "marginal", "offline", "illegal")


class PercentileRulebookRules(RulebookRules):
    on_sheets = ("skills",)

    def check(self, part: str, old: Row | None, new: Row | None, world: World) -> None:
        super().check(part, old, new, world)
        if part == "skills":
            _check_skill(old, new)
        elif part == "occupations" and new:
            for name in new["skills"]:
                if not (old and name in old["skills"]):
                    _require_listed(name, world)

    def with_renames_carried(self, before: Rulebook, contents: Contents) -> Contents:
        skills, spells = (_by_plain_name(before, contents, part) for part in ("skills", "spells"))
        return contents | {
            "occupations": {
                id: row | {"skills": [_renamed(name, skills) for name in row["skills"]]}
                for id, row in contents["occupations"].items()
            },
            "weapons": {
                id: row | {"skill": _renamed_for_weapon(row["name"], row["skill"], skills)}
                for id, row in contents["weapons"].items()
            },
            "tomes": {
                id: row | {"spells": [spells.get(plain(name), name) for name in row["spells"]]}
                for id, row in contents["tomes"].items()
            },
        }

    def with_references_kept(self, before: Rulebook, contents: Contents) -> Contents:
        """Names are spelled as their lists have them, and an occupation loses a skill that has been removed."""
        contents = self.with_renames_carried(before, contents)
        skills, spells = (
            {plain(row["name"]): row["name"] for row in contents[it].values()} for it in ("skills", "spells")
        )
        gone = before.spellings.keys() - skills.keys()

        def is_kept(name: str) -> bool:
            return plain(name) in skills or gone.isdisjoint([plain(name), plain(family(name))])

        def spelled(names: list[str], spellings: dict[str, str]) -> list[str]:
            return list(dict.fromkeys(spellings.get(plain(name)) or catalogue.with_subject(name) for name in names))

        return contents | {
            "occupations": {
                id: row | {"skills": spelled([it for it in row["skills"] if is_kept(it)], skills)}
                for id, row in contents["occupations"].items()
            },
            "weapons": {
                id: row | {"skill": skills.get(plain(row["skill"]), row["skill"])}
                for id, row in contents["weapons"].items()
            },
            "tomes": {id: row | {"spells": spelled(row["spells"], spells)} for id, row in contents["tomes"].items()},
        }

    def following(self, sheet: Sheet, before: World, after: World) -> Sheet:
        renamed = {plain(was): now for was, now in after.rulebook.renamed_since(before.rulebook, "skills").items()}
        names = _without_clashes(sheet, renamed)
        followed = with_references_renamed(sheet, names)
        needed = {
            *(plain(weapons.skill_of(weapon)) for weapon in followed.weapons.values()),
            *(plain(name) for gear in followed.gear.values() for name in gear.skills),
            *([plain(BRAINCASE)] if sheet.braincased else []),
            *renamed,
        }
        skills = {}
        for id, old in sheet.skills.items():
            skill = replace(old, name=_renamed(old.name, names))
            was, now = catalogue.listing(old.name, before), catalogue.listing(skill.name, after)
            if was and not now:
                is_unused = plain(old.name) not in needed and id not in sheet.secret_ticks and not sheet.creature
                if is_unused and old.name == was.name and old == untrained(old.name, before):
                    continue
                if old.value is None and old.start is None:  # it has no default to follow now
                    skill = replace(skill, start=values.start(sheet, old, before) or None)
            elif now and now.name == BRAINCASE and was != now:
                skill = replace(skill, start=untrained(BRAINCASE, after).start)
            elif now and not was and (old.start or 0) <= catalogue.default(sheet, skill.name, after):
                skill = replace(
                    skill, name=now.name if plain(now.name) == plain(skill.name) else skill.name, start=None
                )
            skills[id] = skill
        followed = replace(followed, skills=skills)
        for name in () if sheet.creature else after.rulebook.skills:
            if name not in before.rulebook.skills and not followed.skill_id(name):
                followed = values.with_skill(followed, untrained(name, after))
        return followed


def with_references_renamed(sheet: Sheet, names: dict[str, str]) -> Sheet:
    """Gear and weapons name their skills. `names` gives the new names, by the `plain` form of the old."""
    gear = {id: replace(it, skills=tuple(_renamed(name, names) for name in it.skills)) for id, it in sheet.gear.items()}
    arms = {id: replace(it, skill=_renamed_for_weapon(it.name, it.skill, names)) for id, it in sheet.weapons.items()}
    return replace(sheet, gear=gear, weapons=arms)


def _without_clashes(sheet: Sheet, names: dict[str, str]) -> dict[str, str]:
    """A sheet that has both the old name and the new keeps both rows, since joining them could not be undone."""
    rows = [skill.name for skill in sheet.skills.values()]
    counts = Counter(plain(_renamed(name, names)) for name in rows)
    clashing = {plain(it) for name in rows if counts[plain(_renamed(name, names))] > 1 for it in (name, family(name))}
    return {was: now for was, now in names.items() if was not in clashing}


def _by_plain_name(before: Rulebook, contents: Contents, part: str) -> dict[str, str]:
    """The new names of a list's rows. An old name that another row has taken is left to that row."""
    present = {row["name"] for row in contents[part].values()}
    return {
        plain(was): now for was, now in renames(before.contents[part], contents[part]).items() if was not in present
    }


def _renamed(name: str, names: dict[str, str]) -> str:
    """`Science (Optics)` follows `Science`."""
    if plain(name) in names or plain(family(name)) not in names:
        return names.get(plain(name), name)
    return names[plain(family(name))] + name.removeprefix(family(name))


def _renamed_for_weapon(name: str, skill: str, names: dict[str, str]) -> str:
    """A weapon with no skill of its own uses the one of its name."""
    return _renamed(skill, names) if skill else names.get(plain(name), "")


def _check_skill(old: Row | None, new: Row | None) -> None:
    if old and old["name"] == MYTHOS and not new:
        raise Refusal(f"{MYTHOS} sets the most SAN that a character can have, so it cannot be removed.")
    if not new:
        return
    if old and old["name"] != new["name"] and old["name"] in NAMED_BY_RULES:
        raise Refusal(f"The rules call on {old['name']} by that name, so it cannot be renamed.")
    written = [new[key] for key in DEFAULTS]
    if new["name"] == MYTHOS and any(written):
        raise Refusal(f"What {MYTHOS} starts at is under Settings.", "default")
    if new["name"] == BRAINCASE and not (isinstance(new["default"], int) and set(written[1:]) == {None}):
        raise Refusal(f"{BRAINCASE} limits the characteristics, so its default is one plain number.", "default")


def _require_listed(name: str, world: World) -> None:
    known = catalogue.spellings(world) | {plain(it): it for it in map(weapons.skill_of, weapons.catalogue(world))}
    if plain(name) not in known and plain(family(name)) not in known:
        close = get_close_matches(plain(name), known, n=1)
        hint = f"Did you mean {known[close[0]]}?" if close else "Add it to the skills first."
        raise Refusal(f"There is no skill called “{name}”. {hint}", "skills")
