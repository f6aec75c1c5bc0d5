"""A skill's value on the sheet, and what is left of it after the caps."""

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, Skill, new_id
from rules.core.world import World
from rules.percentile.skills.catalogue import BRAINCASE, LISE, MYTHOS, REPUTATION, default, family

NEVER_CAPPED = frozenset({BRAINCASE, "Familiarity", "Wealth", REPUTATION})  # S5
# Rules read these two skills from the sheet alone, so any other default is written on the sheet, as its `start`.
UNWRITTEN_STARTS = {MYTHOS: 0, BRAINCASE: 10}


def start(sheet: Sheet, skill: Skill, world: World) -> int:
    return default(sheet, skill.name, world) if skill.start is None else skill.start


def value(sheet: Sheet, skill: Skill, world: World) -> int:
    return start(sheet, skill, world) if skill.value is None else skill.value


def find(sheet: Sheet, name: str) -> Skill:
    """Look up a skill by name. One that is not on the sheet counts as 0."""
    skill_id = sheet.skill_id(name)
    return sheet.skills[skill_id] if skill_id else Skill(name, 0)


def name_on(sheet: Sheet, name: str, world: World) -> str:
    """Rules ask for Dodge, whatever the rulebook has renamed it to."""
    return name if sheet.skill_id(name) else world.rulebook.present_name(name)


def named(sheet: Sheet, name: str, world: World) -> Skill:
    """As `find`, for a name that the rulebook may have changed."""
    return find(sheet, name_on(sheet, name, world))


def value_of(sheet: Sheet, name: str, world: World) -> int:
    return value(sheet, named(sheet, name, world), world)


def mythos(sheet: Sheet) -> int:
    return _from_the_sheet(sheet, MYTHOS)


def braincase(sheet: Sheet) -> int:
    return _from_the_sheet(sheet, BRAINCASE)


def _from_the_sheet(sheet: Sheet, name: str) -> int:
    skill = find(sheet, name)
    if skill.value is not None:
        return skill.value
    return UNWRITTEN_STARTS[name] if skill.start is None else skill.start


def caps(sheet: Sheet, skill: Skill, world: World, *, inlink: bool = False) -> dict[str, int]:
    """The caps on this skill, by label (S4-S6)."""
    found = {}
    if sheet.braincased and not skill.uncapped and family(skill.name) not in NEVER_CAPPED:
        found[BRAINCASE] = braincase(sheet)
    if skill.name == LISE or (inlink and world.rulebook.original_name(skill.name) == "Computer Use"):
        found |= {"being off-link": 0} if world.options.off_link else {"the link": 10 * sheet.link_rating}
    return found


def effective(sheet: Sheet, skill: Skill, world: World) -> int:
    return capped(value(sheet, skill, world), sheet, skill, world)


def capped(figure: int, sheet: Sheet, skill: Skill, world: World) -> int:
    limits = caps(sheet, skill, world)
    return min(figure, *limits.values()) if limits else figure


def effective_of(sheet: Sheet, name: str, world: World) -> int:
    return effective(sheet, named(sheet, name, world), world)


def available(sheet: Sheet, skill: Skill, world: World) -> bool:
    if skill.name == BRAINCASE:
        return sheet.braincased
    return world.rulebook.original_name(skill.name) != "Meditation" or world.options.meditation or bool(skill.value)


def ordinary(sheet: Sheet, world: World) -> dict[str, int]:
    """The defaults of the listed skills that neither `caps` nor `available` has a rule for, which is most of them."""
    if sheet.braincased:
        return {}
    found = world.rulebook.fixed_defaults.copy()
    for name in LISE, BRAINCASE, *world.rulebook.names_of("Meditation"):
        found.pop(name, None)
    return found


def require(sheet: Sheet, name: str, world: World, field: str = "skill") -> Skill:
    """Look up a skill that a user named, and refuse if it is missing or unavailable."""
    name = name_on(sheet, name, world)
    if sheet.skill_id(name) and available(sheet, skill := find(sheet, name), world):
        return skill
    raise Refusal(f"There is no skill called “{name}” on this sheet.", field)


def with_skill(sheet: Sheet, skill: Skill) -> Sheet:
    skill_id = sheet.skill_id(skill.name) or new_id(skill.name, sheet.skills)
    return replace(sheet, skills=sheet.skills | {skill_id: skill})


def with_value(sheet: Sheet, name: str, value: int) -> Sheet:
    return with_skill(sheet, replace(find(sheet, name), value=value))
