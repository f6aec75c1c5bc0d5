"""The rules that Endtimes adds to the base game. Each is played by a switch, or when the rulebook lists its skill."""

from rules.core.world import OptionalRule, World
from rules.percentile.skills.catalogue import BRAINCASE, LISE


def _with_skill(name: str) -> OptionalRule:
    return OptionalRule(
        lambda world: world.rulebook.present_name(name) in world.rulebook.skills,
        f"The rulebook has no skill called {name}.",
    )


def _has_backgrounds(world: World) -> bool:
    skills = world.rulebook.skills
    return LISE in skills or any((it.marginal, it.offline) != (None, None) for it in skills.values())


def _has_citizenship(world: World) -> bool:
    skills = world.rulebook.skills
    return "Wealth" in skills or any(it.illegal is not None for it in skills.values())


def _has_reputations(world: World) -> bool:
    book = world.rulebook
    return "Wealth" in book.skills or any(it.reputation for it in book.occupations.values())


OPTIONAL_RULES = {
    "traits": OptionalRule(lambda world: world.options.traits, "Trait Sanity is off in the settings."),
    "martial-arts": OptionalRule(
        lambda world: world.options.martial_arts != "off", "Martial arts are off in the settings."
    ),
    "no-mind": OptionalRule(
        lambda world: world.plays("martial-arts") or world.options.meditation,
        "Martial arts and Meditation are off in the settings.",
    ),
    "dex-rule": OptionalRule(lambda world: world.options.dex_rule, "The DEX rule is off in the settings."),
    "link": _with_skill(LISE),
    "braincase": _with_skill(BRAINCASE),
    "hypertech": _with_skill("Hypertech"),
    "psychostructure": _with_skill("Psychostructure"),
    "smallfire": _with_skill("Smallfire"),
    "backgrounds": OptionalRule(_has_backgrounds),
    "citizenship": OptionalRule(_has_citizenship),
    "reputations": OptionalRule(_has_reputations),
    # Regaining Order, and the 2D3 of a critical success in psychoanalysis.
    "recovery": OptionalRule(
        lambda world: world.options.traits or world.plays("psychostructure"), "Trait Sanity is off in the settings."
    ),
}
