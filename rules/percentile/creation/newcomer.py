"""The default sheet of a new character."""

from rules.core.sheet import CHARACTERISTICS, Sheet, Skill, new_id
from rules.core.world import World
from rules.percentile import figures
from rules.percentile.sanity.mind import Mind
from rules.percentile.skills.catalogue import BRAINCASE, MYTHOS
from rules.percentile.skills.values import UNWRITTEN_STARTS

# The mean of each characteristic's dice, rounded down.
ORDINARY = dict.fromkeys(CHARACTERISTICS, 10) | {"siz": 13, "int": 13, "pow": 13, "edu": 13}


def untrained(name: str, world: World) -> Skill:
    """One of the rulebook's skills, as it first stands on a sheet."""
    if name == MYTHOS:  # written down, so that changing the option later leaves this character alone
        return Skill(name, start=world.options.mythos_default)
    default = world.rulebook.skills[name].default
    return Skill(name, start=int(default) if name == BRAINCASE and default != UNWRITTEN_STARTS[name] else None)


def newcomer(name: str, world: World, *, creature: bool = False) -> Sheet:
    """An ordinary person with the default skills, or a creature with no skills and no SAN (T15)."""
    lacks = ("app", "edu") if creature else ()
    body = Sheet(name, characteristics={key: figure for key, figure in ORDINARY.items() if key not in lacks})
    skills = [untrained(skill, world) for skill in world.rulebook.skills]
    score = 5 * ORDINARY["pow"]
    return Sheet(
        name,
        creature=creature,
        characteristics=body.characteristics,
        hp=figures.max_hp(body),
        mp=figures.max_mp(body),
        skills={} if creature else {new_id(skill.name, ()): skill for skill in skills},
        sanity=Mind(current=score, score=score, has_san=not creature),
    )
