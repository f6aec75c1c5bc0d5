"""Work InLink that takes hours or days (S23)."""

from typing import Any, NamedTuple

from rules.core import clock, effects
from rules.core.play import Actor
from rules.core.refusal import Refusal
from rules.core.sheet import Effect, Sheet
from rules.core.world import World
from rules.percentile.results import Search
from rules.percentile.skills.catalogue import LISE
from rules.percentile.skills.checks import chance_for, in_the_circumstances
from rules.percentile.skills.rolls import attempt


class Task(NamedTuple):
    words: str
    length: str
    unit: str


TASKS = {
    "secure": Task("Retrieve secure information", "2D6", "hours"),
    "broad": Task("Browse many sources", "1D6", "hours"),
    "unnoticed": Task("Act without being noticed", "1D3", "days"),
}


def is_linked(sheet: Sheet, world: World) -> bool:
    return world.plays("link") and not world.options.off_link and sheet.link_rating > 0


def require_link(actor: Actor, field: str | None = None) -> None:
    if not is_linked(actor.sheet, actor.world):
        raise Refusal("That takes a link, and this character has none now.", field)


def search(actor: Actor, *, task: str = "secure", about: str = "", **circumstances: Any) -> None:
    """It takes its time whatever the roll, and begins when any earlier search is over."""
    require_link(actor)
    world, chosen = actor.world, TASKS[task]
    chance = in_the_circumstances(actor, chance_for(actor, LISE), **circumstances)
    actor.say("link.task", task=chosen.words, length=chosen.length, unit=chosen.unit)
    if about:
        actor.say("link.about", about=about)
    earlier = effects.find(actor.sheet, "searching", world)
    if earlier:
        actor.say("link.queued")
    found = attempt(actor, chance).succeeded
    seconds = actor.roll(chosen.length, f"the {chosen.unit} that it takes") * clock.UNITS[chosen.unit]
    ends = (earlier.until if earlier and earlier.until else world.now) + seconds
    effects.begin(actor, Effect("searching", ends))
    actor.say("link.done" if found else "link.fruitless", time=clock.written(ends))
    actor.report(Search(seconds // clock.HOUR, clock.to_date(ends).isoformat()))
