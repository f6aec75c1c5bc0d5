"""Endtimes: percentile skills, SAN, hit points, and fights by phase."""

from datetime import datetime

from rules.core.ruleset import Ruleset
from rules.core.sheet import Sheet
from rules.core.world import Options, World
from rules.percentile import consequences, injury, moving
from rules.percentile.combat import order
from rules.percentile.creation import stranger
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.downtime import PercentileDowntime
from rules.percentile.undoing import PercentileUndoRules


class Percentile(Ruleset):
    key = "endtimes"
    folder = "percentile"
    name = "Endtimes"
    first_evening = datetime(2047, 3, 14, 20)
    phases = order.PHASES
    downtime = PercentileDowntime()
    undo_rules = PercentileUndoRules

    invent = staticmethod(stranger.invent)
    out_of_time = staticmethod(injury.out_of_time)
    initiative = staticmethod(order.dex)
    halvings = staticmethod(order.halvings)
    slots = staticmethod(order.slots)
    movable = staticmethod(order.movable)
    broken_limits = staticmethod(order.broken_limits)
    follow = staticmethod(consequences.follow)
    renumbered = staticmethod(moving.renumbered)

    def plays_dots(self, options: Options) -> bool:
        return options.dot_sanity

    def new_sheet(self, name: str, world: World, *, draft: bool = False, creature: bool = False) -> Sheet:
        return newcomer(name, world.options, creature=creature)

    def can_act(self, sheet: Sheet, world: World) -> bool:
        return injury.health(sheet, world) not in ("unconscious", "dying")

    def put_back(self, sheet: Sheet, now: int) -> Sheet:
        return moving.mind_put_back(super().put_back(sheet, now), now)

    def carried_over(self, sheet: Sheet, there: World, here: World) -> Sheet:
        return moving.mind_carried_over(super().carried_over(sheet, there, here), there, here)


PERCENTILE = Percentile()
