"""How a character stands, figure by figure, for telling the keeper what a correction does today."""

from collections.abc import Iterator

from campaigns.engine.context import ActionContext
from rules.core import clock, effects
from rules.core.sentences import described
from rules.core.sheet import Sheet
from rules.core.world import World
from rules.percentile import figures, injury
from rules.percentile.sanity import states, traits
from rules.percentile.skills import values
from rules.storyteller import health

NONE = "none"


def _percentile(sheet: Sheet, world: World) -> dict[str, int | str]:
    mind, bout = sheet.sanity, traits.running_bout(sheet.sanity, world)
    return {
        "SAN": traits.san(sheet, world),
        "Lost this hour": traits.lost_this_hour(mind, world),
        "Madness": f"{bout.kind}, for {clock.span(bout.until - world.now)}" if bout else traits.condition(sheet, world),
        "State of mind": (states.state(sheet, world) or NONE).capitalize(),
        "Order": mind.order,
        "Disorder": mind.disorder,
        "SAN score": mind.score,
        "HP": sheet.hp,
        "Health": injury.health(sheet, world),
        "MP": figures.current_mp(sheet, world),
        **{name.upper(): figure for name, figure in sheet.characteristics.items()},
        **{skill.name: values.value(sheet, skill) for skill in sheet.skills.values()},
    }


def _dots(sheet: Sheet) -> dict[str, int | str]:
    mind = sheet.dot_sanity
    return {
        "T.S.": mind.temporary,
        "P.S.": mind.permanent,
        "Humanity": mind.humanity,
        "Willpower points": mind.willpower.temporary,
        "Dots owed": len(mind.owed),
        **{row.name: row.dots for row in sheet.derangements.values()},
        **{row.name: row.dots for row in sheet.lores.values()},
    }


def figures_of(sheet: Sheet, world: World) -> dict[str, int | str]:
    """Only what its player may know."""
    running = [described(effect) for effect in sheet.effects.values() if effects.lasts(effect, world)]
    return {
        **({"Health": health.level(sheet.damage)} if world.storyteller else _percentile(sheet, world)),
        **(_dots(sheet) if world.dots else {}),
        **{f"{weapon.name}, loaded": weapon.loaded for weapon in sheet.weapons.values() if weapon.holds},
        **{pool.name: pool.current for pool in sheet.pools.values()},
        "Lasting effects": "; ".join(running) or NONE,
    }


def moved(before: dict[str, int | str], after: dict[str, int | str]) -> Iterator[tuple[str, int | str, int | str]]:
    for label in before | after:
        if before.get(label) != after.get(label):
            yield label, before.get(label, NONE), after.get(label, NONE)


def explain(context: ActionContext) -> None:
    """A result tells of its own time, so these steps say what was carried to today."""
    world = context.campaign.world
    for seat_id, actor in context.actors.items():
        before = figures_of(context.viewer.roster.seats[seat_id].sheet, world)
        for label, was, now in moved(before, figures_of(actor.sheet, world)):
            actor.say("overruled.carried", label=label, before=was, after=now)
