"""Editing a percentile rulebook, and how a sheet's skills follow it. docs/rulebook.md has the rulings."""

from collections import Counter
from difflib import get_close_matches

from msgspec.structs import replace

from rules.core import renaming
from rules.core.refusal import Refusal
from rules.core.renaming import renamed
from rules.core.rulebook import Contents, Row, Rulebook
from rules.core.rulebook_rules import RulebookRules, new_names
from rules.core.sheet import Sheet, Skill, new_id, plain
from rules.core.world import World
from rules.percentile.combat import weapons
from rules.percentile.creation.newcomer import untrained
from rules.percentile.skills import catalogue, values
from rules.percentile.skills.catalogue import BRAINCASE, LISE, MYTHOS, REPUTATION, WITH_SUBJECTS, family

# Rules know these from a sheet alone, with no rulebook to say what they are now called.
FIXED_NAMES = {MYTHOS, BRAINCASE, LISE, "Wealth", *WITH_SUBJECTS}
DEFAULTS = ("default", "marginal", "offline", "illegal")


class PercentileRulebookRules(RulebookRules):
    on_sheets = ("skills",)
    users = ("weapons", "gear", "secret_ticks", "creature", "braincased")  # what `_in_use` reads
    unused = ("difficulty", "harm")

    def check(self, part: str, old: Row | None, new: Row | None, world: World) -> None:
        super().check(part, old, new, world)
        if part == "skills":
            _check_skill(old, new)
        elif part == "occupations" and new:
            for name in new["skills"]:
                if not (old and name in old["skills"]):
                    _require_listed(name, world)

    def with_renames_carried(self, before: Rulebook, contents: Contents) -> Contents:
        skills, spells = (new_names(before, contents, part) for part in ("skills", "spells"))
        return super().with_renames_carried(before, contents) | {
            "occupations": {
                id: row | {"skills": [renamed(name, skills) for name in row["skills"]]}
                for id, row in contents["occupations"].items()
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
        of_weapons = {plain(it): it for row in contents["weapons"].values() if (it := row["skill"] or row["name"])}

        def is_kept(name: str) -> bool:
            return plain(name) in skills or gone.isdisjoint([plain(name), plain(family(name))])

        def spelled(names: list[str], spellings: dict[str, str]) -> list[str]:
            return list(dict.fromkeys(spellings.get(plain(name)) or catalogue.with_subject(name) for name in names))

        return contents | {
            "occupations": {
                id: row | {"skills": spelled([it for it in row["skills"] if is_kept(it)], of_weapons | skills)}
                for id, row in contents["occupations"].items()
            },
            "weapons": {
                id: row | {"skill": skills.get(plain(row["skill"]), row["skill"])}
                for id, row in contents["weapons"].items()
            },
            "tomes": {id: row | {"spells": spelled(row["spells"], spells)} for id, row in contents["tomes"].items()},
        }

    def following(self, sheet: Sheet, before: World, after: World) -> Sheet:
        wanted = {plain(was): now for was, now in after.rulebook.renamed_since(before.rulebook, "skills").items()}
        names = _without_clashes(sheet, wanted) if wanted else {}
        kept, skills = _in_use(sheet) | wanted.keys(), {}
        for id, skill in sheet.skills.items():
            if not names and _is_listed_as_before(skill.name, before, after):  # most are, on hundreds of sheets
                skills[id] = skill
            elif plain(skill.name) in kept or not _goes(skill, before, after):
                skills[id] = _at_its_default(sheet, skill, renamed(skill.name, names), before, after)
        sheet = replace(renaming.in_things(sheet, names) if names else sheet, skills=skills)
        lacking = [name for name in after.rulebook.skills if not (sheet.creature or sheet.skill_id(name))]
        for name in lacking:
            skills = skills | {new_id(name, skills): untrained(name, after)}
        return replace(sheet, skills=skills)

    def portable(self, sheet: Sheet, world: World) -> Sheet:
        """The default of a skill that the usual preset lacks is written down."""
        usual = world.ruleset.world()
        skills = {id: _at_its_default(sheet, it, it.name, world, usual) for id, it in sheet.skills.items()}
        return replace(sheet, skills=skills)


def _in_use(sheet: Sheet) -> set[str]:
    """The skills that a sheet needs even if nobody has trained them, by `plain` name."""
    names = [
        *(skill.name for id, skill in sheet.skills.items() if sheet.creature or id in sheet.secret_ticks),
        *map(weapons.skill_of, sheet.weapons.values()),
        *(name for gear in sheet.gear.values() for name in gear.skills),
        *([BRAINCASE] if sheet.braincased else []),
    ]
    return set(map(plain, names))


def _is_listed_as_before(name: str, before: World, after: World) -> bool:
    return name in after.rulebook.skills and after.rulebook.skills[name] == before.rulebook.skills.get(name)


def _goes(skill: Skill, before: World, after: World) -> bool:
    """Whether it has left the list, and nobody has touched it on this sheet."""
    has_left = skill.name in before.rulebook.skills and plain(skill.name) not in after.rulebook.spellings
    return has_left and skill == untrained(skill.name, before)


def _at_its_default(sheet: Sheet, old: Skill, name: str, before: World, after: World) -> Skill:
    """A skill that leaves the list has its default written down, until it joins the list or has a new one there."""
    name = after.rulebook.spellings.get(plain(name), name)
    was, now, start = catalogue.listing(old.name, before), catalogue.listing(name, after), old.start
    if was and not now:
        start = values.start(sheet, old, before) or start
    elif name == BRAINCASE and now and was != now:
        start = untrained(BRAINCASE, after).start
    elif now and not was and (start or 0) <= catalogue.default(sheet, name, after):
        start = None
    elif now and was and family(name) != REPUTATION:  # whose start marks a character's own people
        start = start if catalogue.default(sheet, old.name, before) == catalogue.default(sheet, name, after) else None
    return replace(old, name=name, start=start)


def _without_clashes(sheet: Sheet, names: dict[str, str]) -> dict[str, str]:
    """A sheet that has both the old name and the new keeps both rows, since joining them could not be undone."""
    rows = [skill.name for skill in sheet.skills.values()]
    counts = Counter(plain(renamed(name, names)) for name in rows)
    clashing = {plain(it) for name in rows if counts[plain(renamed(name, names))] > 1 for it in (name, family(name))}
    return {was: now for was, now in names.items() if was not in clashing}


def _check_skill(old: Row | None, new: Row | None) -> None:
    if old and old["name"] == MYTHOS and not new:
        raise Refusal(f"{MYTHOS} sets the most SAN that a character can have, so it cannot be removed.")
    if not new:
        return
    if old and old["name"] != new["name"] and old["name"] in FIXED_NAMES:
        raise Refusal(
            f"The rules call on {old['name']} by that name, so it cannot be renamed. You can add a skill beside it."
        )
    if old and old["name"] != new["name"] and new["name"] in FIXED_NAMES:
        raise Refusal(
            f"A skill called {new['name']} has rules of its own. Choose another name, or add it to play them."
        )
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
