"""What each state of mind offers on a roll. None of it applies unless someone chooses it (T13)."""

from collections.abc import Callable

from rules.core import effects
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile.combat import weapons
from rules.percentile.sanity import traits
from rules.percentile.sanity.mind import State
from rules.percentile.skills.catalogue import BRAINCASE, SOCIAL, family
from rules.percentile.skills.chance import SHAKEN, Chance, Outcome

EFFECTS = {
    "half": "At half skill",
    "half-dex": "At half DEX",
    "lost-action": "Lose the action",
    "focus": "Ignore surprise or pain",
    "surge": "Add Disorder",
}
IGNORED = {"violence": "Needed violence: no loss", "values": "Only human values: no loss"}
# The skills of the body, besides those of weapons. The rest take attention or coherent thought (T25).
BODILY = frozenset(
    {"Climb", "Dodge", "Drive Auto", "Hide", "Jump", "Martial Arts", "Pilot", "Ride", "Sneak", "Swim", "Throw"}
)
NO_EFFORT = frozenset({BRAINCASE, "Wealth"})


def state(sheet: Sheet, world: World) -> State | None:
    """The effective state of mind. No Mind counts as Survival, whatever the underlying state (C10)."""
    if not world.options.traits:
        return None
    return State.SURVIVAL if effects.find(sheet, "no_mind", world) else traits.state_of(sheet.sanity, world)


def is_halved(chance: Chance) -> bool:
    """By a state of mind, which halves a roll only once."""
    return any((f"in {each.title()}", 2) in chance.divisors for each in State)


def might_halve(sheet: Sheet, world: World) -> Callable[[str], bool]:
    """Tells by a skill's name whether the present state might halve it (T25)."""
    now = state(sheet, world)
    startled = now == State.HUMANITY and traits.passing_state(sheet.sanity, world)
    if not (startled or now == State.IMBALANCE) or effects.find(sheet, SHAKEN, world):
        return lambda name: False
    arms = set(map(weapons.skill_of, (*world.rulebook.weapons.values(), *sheet.weapons.values())))

    def is_marked(name: str) -> bool:
        listed = world.rulebook.original_name(family(name))
        is_skill = listed not in NO_EFFORT and (name in arms or sheet.skill_id(name) is not None)
        return is_skill and (listed in BODILY or name in arms) == bool(startled)

    return is_marked


def offered(sheet: Sheet, world: World, chance: Chance) -> dict[str, str]:
    now = state(sheet, world)
    burdened = now in (State.HUMANITY, State.IMBALANCE)
    allowed = {
        "half": burdened and not chance.label.startswith("DEX×") and not is_halved(chance),
        "half-dex": now not in (None, State.SURVIVAL) and chance.label.startswith("DEX×"),
        "lost-action": burdened,
        "focus": now == State.SURVIVAL,
        "surge": now == State.IMBALANCE and (bool(chance.skill) or chance.label.startswith(("STR×", "CON×"))),
    }
    return {key: label for key, label in EFFECTS.items() if allowed[key]}


def affected(chance: Chance, effect: str, sheet: Sheet, world: World, *, times: int) -> Chance:
    if effect not in offered(sheet, world, chance):
        raise Refusal("This state of mind does not offer that on this roll.", "effect")
    reason = f"in {str(state(sheet, world)).title()}"
    if effect in ("half", "half-dex"):
        return chance.divided(reason, 2)
    if effect == "surge":
        # Disorder adds to STR or CON itself, and so is multiplied with it.
        return chance.plus(f"Disorder {reason}", sheet.sanity.disorder * (1 if chance.skill else times))
    return chance


def ignorable(sheet: Sheet, world: World, *, by_keeper: bool) -> dict[str, str]:
    """The kinds of SAN loss that this mind may ignore. At Humanity 0 that is the keeper's choice."""
    allowed = {
        "violence": state(sheet, world) == State.SURVIVAL,
        "values": by_keeper and world.options.traits and traits.humanity(sheet) == 0,
    }
    return {key: label for key, label in IGNORED.items() if allowed[key]}


def disturbs(sheet: Sheet, world: World, chance: Chance, outcome: Outcome) -> bool:
    if outcome.succeeded or world.rulebook.original_name(family(chance.skill or "")) not in SOCIAL:
        return False
    now = state(sheet, world)
    return now == State.INSANITY or (now == State.SURVIVAL and outcome == Outcome.FUMBLE)
