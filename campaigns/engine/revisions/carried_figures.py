"""How a character stands, figure by figure, for telling the keeper what a correction does today."""

from collections.abc import Iterator

from campaigns.engine.context import ActionContext
from rules.core.sheet import Sheet
from rules.core.undoing import NONE, Figures
from rules.core.world import World


def figures_of(sheet: Sheet, world: World) -> Figures:
    return world.ruleset.undo_rules(world).figures(sheet)


def moved(before: Figures, after: Figures) -> Iterator[tuple[str, int | str, int | str]]:
    for label in before | after:
        if before.get(label) != after.get(label):
            yield label, before.get(label, NONE), after.get(label, NONE)


def explain(context: ActionContext) -> None:
    """A result's steps describe the time of the roll. These add what has changed today."""
    world = context.campaign.world
    for seat_id, actor in context.actors.items():
        before = figures_of(context.viewer.roster.seats[seat_id].sheet, world)
        for label, was, now in moved(before, figures_of(actor.sheet, world)):
            actor.say("overruled.carried", label=label, before=was, after=now)
