"""Endtimes: percentile skills, SAN, hit points, and fights by phase."""

from datetime import datetime

from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.ruleset import Ruleset
from rules.core.sheet import Sheet
from rules.core.vitals import Vital
from rules.core.world import Options, World
from rules.dot_sanity import track
from rules.dot_sanity.results import RESULTS as DOT_RESULTS
from rules.percentile import consequences, figures, injury, retiming
from rules.percentile.combat import order, weapons
from rules.percentile.creation import stranger
from rules.percentile.creation.newcomer import newcomer
from rules.percentile.downtime import PercentileDowntime
from rules.percentile.optional import OPTIONAL_RULES
from rules.percentile.results import RESULTS
from rules.percentile.rulebook_rules import PercentileRulebookRules
from rules.percentile.sanity import losses, shifts, traits
from rules.percentile.skills import development
from rules.percentile.undoing import PercentileUndoRules


class Percentile(Ruleset):
    key = "endtimes"
    folder = "percentile"
    name = "Endtimes"
    first_evening = datetime(2047, 3, 14, 20)
    first_options = Options()
    results = (*RESULTS, *DOT_RESULTS)
    phases = order.PHASES
    presets = ("endtimes", "1920s", "modern")
    optional_rules = OPTIONAL_RULES
    rulebook_parts = ("skills", "occupations", "weapons", "spells", "tomes", "tables", "rolls", "thresholds")
    rulebook_rules = PercentileRulebookRules()
    downtime = PercentileDowntime()
    has_san = has_ticks = True
    undo_rules = PercentileUndoRules

    invent = staticmethod(stranger.invent)
    armed = staticmethod(weapons.with_skills)
    out_of_time = staticmethod(injury.out_of_time)
    initiative = staticmethod(order.dex)
    halvings = staticmethod(order.halvings)
    slots = staticmethod(order.slots)
    movable = staticmethod(order.movable)
    broken_limits = staticmethod(order.broken_limits)
    follow = staticmethod(consequences.follow)
    renumbered = staticmethod(retiming.renumbered)

    def plays_dots(self, options: Options) -> bool:
        return options.dot_sanity

    def new_sheet(self, name: str, world: World, *, draft: bool = False, creature: bool = False) -> Sheet:
        return newcomer(name, world, creature=creature)

    def figure(self, sheet: Sheet, world: World, name: str) -> int | str | None:
        if name in ("hp", "mp", "san"):
            vital = self.vitals(sheet, world).get(name)
            return vital.now if vital else None
        return figures.by_name(sheet, name)

    def can_act(self, sheet: Sheet, world: World) -> bool:
        return super().can_act(sheet, world) and injury.health(sheet, world) not in ("unconscious", "dying")

    def vitals(self, sheet: Sheet, world: World) -> dict[str, Vital]:
        found = {
            "hp": Vital("hp/current", sheet.hp, figures.LOWEST_HP, figures.max_hp(sheet)),
            "mp": Vital("mp/current", figures.current_mp(sheet, world), 0, figures.max_mp(sheet)),
        }
        if sheet.sanity.has_san:
            found["san"] = Vital("sanity/current", traits.san(sheet, world), 0, traits.max_san(sheet, world))
        return found | (track.vitals(sheet) if world.dots else {})

    def may_have_died(self, sheet: Sheet) -> bool:
        return sheet.hp <= 0

    def end_session(self, actor: Actor, *, reward: Formula | None, keep_ticks: bool, struck: list[str]) -> None:
        if development.ticked(actor.sheet) and not keep_ticks:
            development.develop(actor, without=struck)
        if reward and losses.earns_san(actor):
            losses.reward(actor, gain=reward)
        shifts.correct_order(actor)

    def put_back(self, sheet: Sheet, now: int) -> Sheet:
        return retiming.mind_put_back(super().put_back(sheet, now), now)

    def carried_over(self, sheet: Sheet, there: World, here: World) -> Sheet:
        return retiming.mind_carried_over(super().carried_over(sheet, there, here), there, here)


PERCENTILE = Percentile()
