"""Dice pools, which any character with a dot track can roll."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from campaigns.actions.builders import for_each, played
from campaigns.actions.fields import RARE, CharactersField, numbered
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import AsRequest, InLog, Needs, OnPage, Rolling
from campaigns.engine.style import styled
from campaigns.visibility.viewer import Viewer
from rules.core.sheet import Sheet
from rules.storyteller import health, pools, rolls
from rules.storyteller.dots import ATTRIBUTE_NAMES
from sheets.fields import flag, number, short_name


def offer_traits(viewer: Viewer, sheet: Sheet | None, sent: Mapping[str, Any]) -> dict[str, str]:
    if sheet:
        return {"": ""} | {trait.name: f"{trait.name} {trait.dots}" for trait in pools.traits(sheet).values()}
    rulebook = viewer.campaign.world.rulebook
    names = (*map(str.title, ATTRIBUTE_NAMES), *rulebook.abilities, *rulebook.traits, "Willpower")
    return {"": ""} | {name: name for name in names}


def offer_attributes(viewer: Viewer, sheet: Sheet, sent: Mapping[str, Any]) -> dict[str, str]:
    """The attributes, plus any other trait that the form already holds in its `attribute` field."""
    found = pools.traits(sheet).values()
    return {
        it.name: f"{it.name} {it.dots}" for it in found if it.group == "attribute" or it.name == sent.get("attribute")
    }


def trait(*, own: bool = True, **kwargs: Any) -> Any:
    offer = offer_traits if own else lambda viewer, sheet, sent: offer_traits(viewer, None, sent)
    return short_name(style=styled(choices=offer), **kwargs)


a_difficulty = partial(number, 2, 20, style=numbered(2, 10, usual=6))


extra_dice = partial(number, -20, 20, label="Extra dice", style=RARE)


class PoolInputs(Inputs):
    attribute = short_name(style=styled(choices=offer_attributes, chips=[]))
    ability = trait()
    pool = number(1, 50, label="A number of dice, in place of traits", style=RARE)
    difficulty = a_difficulty()
    modifier = extra_dice()
    specialty = flag(label="A specialty applies")
    willpower = flag(label="Spend Willpower for one sure success")
    ignore_wounds = flag(style=styled(shown_if=lambda sheet, world, sent: sheet and health.boxes(sheet.damage)))


POOL_ROLL = Action(
    "pool-roll",
    "Dice pool",
    played(rolls.pool_roll),
    PoolInputs,
    who=Who.PLAYER,
    needs=Needs(effort="will"),
    roll=Rolling(odds=True),
    request=AsRequest(must_match=("attribute", "ability", "pool"), players_choices=("specialty", "willpower")),
    page=OnPage(menu="rolls", order=490),
    log=InLog("rolls", titled=False, steps_open=False),
    rule="storyteller.md#dice-pools",
    says="{who} rolls {attribute|a pool}[ + {ability}].",
    help="D10s against a difficulty. Each 1 cancels a success.",
)


class GroupPoolInputs(Inputs):
    characters = CharactersField(label="Who")
    attribute = trait(own=False, required=True)
    ability = trait(own=False)
    difficulty = a_difficulty()
    modifier = extra_dice()


GROUP_POOL_ROLL = for_each(
    POOL_ROLL,
    "group-pool-roll",
    "Group roll",
    GroupPoolInputs,
    page=OnPage(in_palette=True, order=500),
    log=InLog("rolls"),
    says="You call for {attribute|a pool}[ + {ability}] from {characters|whoever you choose}.",
)
