"""Skill point budgets. Nothing is refused: anything unusual becomes a warning for the keeper (S20)."""

from dataclasses import dataclass

from rules.core.sheet import CHARACTERISTICS, Sheet, Skill
from rules.core.world import World
from rules.percentile.creation.body import decades_past_forty, youngest
from rules.percentile.skills import values
from rules.percentile.skills.catalogue import MYTHOS, REPUTATION, family

OCCUPATION_SKILLS = 8
HIGHEST = 99
LOWEST_ORDER = 8  # T12


@dataclass(frozen=True)
class Budget:
    occupation_points: int
    occupation_spent: int
    personal_points: int
    personal_spent: int


def spent_on(sheet: Sheet, skill: Skill, world: World) -> int:
    return max(0, values.value(sheet, skill, world) - values.start(sheet, skill, world))


def occupational(skill: Skill) -> bool:
    """Whether occupation points may be spent on it. They always may on Wealth (S7)."""
    return skill.occupational or skill.name == "Wealth"


def budget(sheet: Sheet, world: World) -> Budget:
    """By the stored EDU and INT, whatever a braincase does to them (S4). Personal points may go anywhere."""
    points = 20 * sheet.characteristics.get("edu", 0)
    spent = [(skill, spent_on(sheet, skill, world)) for skill in sheet.skills.values()]
    in_all = sum(amount for _, amount in spent)
    on_the_job = min(points, sum(amount for skill, amount in spent if occupational(skill)))
    return Budget(points, on_the_job, 10 * sheet.characteristics.get("int", 0), in_all - on_the_job)


def warnings(sheet: Sheet, world: World) -> list[str]:
    points, skills = budget(sheet, world), sheet.skills.values()
    marked = [family(skill.name) for skill in skills if skill.occupational and skill.name != "Wealth"]
    reputations = marked.count(REPUTATION)
    over = points.personal_spent - points.personal_points
    too_high = [s.name for s in skills if spent_on(sheet, s, world) and values.value(sheet, s, world) > HIGHEST]
    worn = -sum(by for by in sheet.aged.values() if by < 0)
    lacking = [key.upper() for key in CHARACTERISTICS if not sheet.characteristics.get(key)]
    found = {
        f"Empty or at 0: {', '.join(lacking)}.": lacking and not sheet.creature,
        "SAN is empty or at 0.": not (sheet.creature or (sheet.sanity.has_san and sheet.sanity.current)),
        f"Over the budget by {over} skill points.": over > 0,
        f"Over {HIGHEST} in {', '.join(too_high)}.": too_high,
        f"Points are spent on {MYTHOS}.": spent_on(sheet, values.find(sheet, MYTHOS), world),
        f"More than {OCCUPATION_SKILLS} skills are occupational.": len(marked) - reputations > OCCUPATION_SKILLS,
        "More than one Reputation is occupational.": reputations > 1,
        f"Younger than {youngest(sheet)}, the least for this EDU.": sheet.age and sheet.age < youngest(sheet),
        "Age has not been taken off the characteristics.": worn < decades_past_forty(sheet.age or 0),
        f"Order is under {LOWEST_ORDER}.": world.options.traits and sheet.sanity.order < LOWEST_ORDER,
        "SAN is above POW×5.": sheet.sanity.current > 5 * sheet.characteristics.get("pow", HIGHEST),
    }
    return [warning for warning, applies in found.items() if applies]
