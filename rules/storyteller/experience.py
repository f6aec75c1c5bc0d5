"""Experience: awarded when a game session ends, and spent on dots at the rulebook's prices (W20)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet, plain
from rules.core.things import MOST_EXPERIENCE
from rules.core.world import World
from rules.dot_sanity import track
from rules.storyteller.dots import VIRTUES, lore_title
from rules.storyteller.results import Experience

HIGHEST = 5


class Offer(NamedTuple):
    """The next dot of one trait."""

    name: str
    field: str  # of the sheet, or of its `dot_sanity`
    key: str
    dots: int
    price: int
    most: int = HIGHEST


def _all_offers(sheet: Sheet, world: World) -> Iterator[Offer]:
    prices, mind = world.rulebook.prices, sheet.dot_sanity
    for key, dots in sheet.attributes.items():
        yield Offer(key.title(), "attributes", key, dots, max(1, dots) * prices.attribute)
    for key, ability in sheet.abilities.items():
        price = ability.dots * prices.ability if ability.dots else prices.new_ability
        yield Offer(ability.name, "abilities", key, ability.dots, price)
    for key, lore in sheet.lores.items():
        price = lore.dots * prices.ability if lore.dots else prices.new_ability
        yield Offer(lore_title(lore.name), "lores", key, lore.dots, price)
    for key, dots in sheet.virtues.items():
        yield Offer(VIRTUES[key], "virtues", key, dots, max(1, dots) * prices.virtue)
    yield Offer("Humanity", "humanity", "", mind.humanity, max(1, mind.humanity) * prices.humanity, mind.permanent)
    will = mind.willpower.permanent
    yield Offer("Willpower", "willpower", "", will, max(1, will) * prices.willpower, track.FULL)


def offers(sheet: Sheet, world: World) -> list[Offer]:
    return [offer for offer in _all_offers(sheet, world) if offer.dots < offer.most]


def award(actor: Actor, points: int) -> None:
    actor.change(experience=min(MOST_EXPERIENCE, actor.sheet.experience + points))
    actor.say("experience.awarded", points=points, total=actor.sheet.experience)
    actor.report(Experience(awarded=points))


def spend(actor: Actor, *, trait: str, dots: int | None = None) -> None:
    """Buy one dot. `dots` is the rating that the buyer expects to reach, so that a second tap buys nothing more."""
    sheet = actor.sheet
    offer = next((each for each in _all_offers(sheet, actor.world) if plain(each.name) == plain(trait)), None)
    if not offer:
        raise Refusal(f"There is nothing called “{trait}” on this sheet that experience can raise.", "trait")
    if dots not in (None, offer.dots + 1):
        raise Refusal(f"{offer.name} is at {offer.dots} now, and rises one dot at a time.", "dots")
    if offer.dots >= offer.most:
        raise Refusal(f"Experience raises {offer.name} no higher than {offer.most}.", "trait")
    if offer.price > sheet.experience:
        raise Refusal(f"That costs {offer.price} experience, and this character has {sheet.experience}.", "trait")
    actor.change(experience=sheet.experience - offer.price)
    _add_dot(actor, offer)
    left = actor.sheet.experience
    actor.say(
        "experience.spent", trait=offer.name, before=offer.dots, after=offer.dots + 1, price=offer.price, left=left
    )
    actor.report(Experience(raised=offer.name))


def _add_dot(actor: Actor, offer: Offer) -> None:
    dots = offer.dots + 1
    if offer.field == "humanity":
        actor.change_dots(humanity=dots)
    elif offer.field == "willpower":
        actor.change_dots(willpower=replace(actor.sheet.dot_sanity.willpower, permanent=dots))
    else:
        rows = getattr(actor.sheet, offer.field)
        raised = dots if isinstance(rows[offer.key], int) else replace(rows[offer.key], dots=dots)
        actor.change(**{offer.field: rows | {offer.key: raised}})
    actor.sheet = track.within_limits(actor.sheet)  # a Lore lowers the most T.S.
