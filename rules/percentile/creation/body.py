"""Rolling the characteristics, and what age does to them."""

from collections import Counter

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import CHARACTERISTICS, Sheet
from rules.percentile import figures

DICE = dict.fromkeys(CHARACTERISTICS, "3D6") | {"siz": "2D6+6", "int": "2D6+6", "edu": "3D6+3"}
POW_DICE = ("2D6+6", "3D6", "1D6+12")
WORN_BY_AGE = ("str", "con", "dex", "app")


def youngest(sheet: Sheet) -> int:
    """EDU + 6, by the EDU from before age added to it."""
    return sheet.characteristics.get("edu", 0) - sheet.aged.get("edu", 0) + 6


def decades_past_forty(age: int) -> int:
    return max(0, age - 40) // 10


def roll_characteristics(actor: Actor, *, pow_dice: str | None = None) -> None:
    dice = DICE | {"pow": pow_dice or actor.world.options.pow_dice}
    rolled = {key: actor.roll(formula, key.upper()) for key, formula in dice.items()}
    actor.sheet = figures.with_characteristics(actor.sheet, rolled, actor.world)
    actor.change(aged={}, age=rolled["edu"] + 6)
    actor.change_mind(current=5 * rolled["pow"], score=5 * rolled["pow"], cut=0)


def set_age(actor: Actor, *, age: int, wear: list[str] | None = None) -> None:
    """It starts from the figures as they were before any ageing, so it can be done again and again.

    `wear` names a characteristic for each point that age takes. Without it, each comes off the highest.
    """
    sheet = actor.sheet
    young = {key: figure - sheet.aged.get(key, 0) for key, figure in sheet.characteristics.items()}
    if age < youngest(sheet):
        raise Refusal(f"With this EDU a character is at least {youngest(sheet)}.", "age")
    points = decades_past_forty(age)
    if wear and len(wear) != points:
        raise Refusal(f"At {age}, age takes {points} in all from STR, CON, DEX and APP.", "wear")
    aged = Counter({"edu": (age - youngest(sheet)) // 10})
    for point in range(points):
        aged[wear[point] if wear else max(WORN_BY_AGE, key=lambda key: young.get(key, 0) + aged[key])] -= 1
    changed = {key: by for key, by in aged.items() if by and key in young}
    if any(young[key] + by < 1 for key, by in changed.items()):
        raise Refusal("That would take a characteristic below 1.", "wear")
    actor.sheet = figures.rebuilt(sheet, {key: young[key] + aged[key] for key in young}, actor.world)
    actor.change(age=age, aged=changed)
    told = ", ".join(f"{key.upper()} {by:+}" for key, by in changed.items())
    actor.say("create.aged" if told else "create.young", age=age, changes=told)
