"""Dice pools, damage and degeneration."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from campaigns.actions.dot_sanity.dots import has_a_mind
from campaigns.actions.fields import RARE, CharacterField, CharactersField, numbered
from campaigns.engine.action import DotAction, Inputs, StorytellerAction, Who, for_each, played
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from rules.storyteller import health, pools, rolls
from rules.storyteller.dots import ATTRIBUTE_NAMES, STANDARD_ABILITIES
from sheets.fields import choice, flag, number, short_name


def offer_traits(viewer: Viewer, sheet: Sheet | None, sent: Mapping[str, Any]) -> dict[str, str]:
    if sheet:
        return {"": ""} | {trait.name: f"{trait.name} {trait.dots}" for trait in pools.traits(sheet).values()}
    return {"": ""} | {name: name for name in (*map(str.title, ATTRIBUTE_NAMES), *STANDARD_ABILITIES, "Willpower")}


def offer_attributes(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    """And any other trait that the sheet has put in their place."""
    found = pools.traits(sheet).values()
    return {
        it.name: f"{it.name} {it.dots}" for it in found if it.group == "attribute" or it.name == sent.get("attribute")
    }


def trait(*, own: bool = True, **kwargs: Any) -> Any:
    offer = offer_traits if own else lambda viewer, sheet, sent: offer_traits(viewer, None, sent)
    return short_name(style={"offer": offer}, **kwargs)


a_difficulty = partial(number, 2, 20, style=numbered(2, 10, usual=6))
extra_dice = partial(number, -20, 20, label="Extra dice", style=RARE)


class PoolInputs(Inputs):
    attribute = short_name(style={"offer": offer_attributes, "chips": []})
    ability = trait()
    pool = number(1, 50, label="A number of dice, in place of traits", style=RARE)
    difficulty = a_difficulty()
    modifier = extra_dice()
    specialty = flag(label="A specialty applies")
    willpower = flag(label="Spend Willpower for one sure success")
    ignore_wounds = flag(style={"when": lambda sheet, world, sent: sheet and health.boxes(sheet.damage)})


POOL_ROLL = DotAction(
    "pool-roll",
    "Dice pool",
    played(rolls.pool_roll),
    PoolInputs,
    who=Who.PLAYER,
    when=has_a_mind,
    same_roll=("attribute", "ability", "pool"),
    own_choices=("specialty", "willpower"),
    odds=True,
    menu="rolls",
    rule="storyteller.md#dice-pools",
    help="D10s against a difficulty. Each 1 cancels a success.",
)


class GroupPoolInputs(Inputs):
    characters = CharactersField(label="Who")
    attribute = trait(own=False, required=True)
    ability = trait(own=False)
    difficulty = a_difficulty()
    modifier = extra_dice()


GROUP_POOL_ROLL = for_each(POOL_ROLL, "group-pool-roll", "Group roll", GroupPoolInputs)


class ResistedInputs(PoolInputs):
    opponent = CharacterField()
    opponent_attribute = trait(own=False, label="Who resists with")
    opponent_ability = trait(own=False, label="And")


RESISTED_ROLL = StorytellerAction(
    "resisted-roll",
    "Resisted roll",
    played(rolls.resisted_roll),
    ResistedInputs,
    who=Who.PLAYER,
    menu="rolls",
    rule="storyteller.md#resisted-and-extended-rolls",
    help="Both roll, and the opponent's successes cancel yours.",
)


class ExtendedInputs(PoolInputs):
    task = short_name(required=True, help_text="Use the same name each time.")
    needed = number(1, 99, required=True, label="Successes needed")


EXTENDED_ROLL = StorytellerAction(
    "extended-roll",
    "Extended roll",
    played(rolls.extended_roll),
    ExtendedInputs,
    who=Who.PLAYER,
    menu="rolls",
    rule="storyteller.md#resisted-and-extended-rolls",
    help="Successes add up from roll to roll, and a botch loses them.",
)


class DamageInputs(Inputs):
    pool = number(1, 50, required=True, label="Damage dice", style=numbered(1, 12))
    kind = choice(list(reversed(health.KINDS)))
    armour = number(0, 20, help_text="Dice that soak any kind.", style=RARE)
    tough = flag(label="Not mortal: Stamina soaks any kind", style=RARE)


TAKE_DAMAGE = StorytellerAction(
    "take-damage",
    "Take damage",
    played(rolls.take_damage),
    DamageInputs,
    who=Who.PLAYER,
    menu="care",
    rule="storyteller.md#health",
    help="Rolls the damage, then the soak, and marks what is left.",
)


class BoxInputs(Inputs):
    box = choice(["empty", *health.KINDS], required=True, help_text="What the box shows now.")
    level = number(1, len(health.LEVELS), help_text="Which box, from the top. Left empty, any that shows that.")
    heal = flag(label="Heal one level of that kind instead")


MARK_HEALTH = StorytellerAction(
    "mark-health",
    "Health",
    played(rolls.mark_health),
    BoxInputs,
    who=Who.PLAYER,
    audience=Event.Audience.PRIVATE,
    rolls=False,
    by_hand=True,
    quiet=True,
    help="Moves one box on: empty, bashing, lethal, aggravated, empty.",
)
