"""Storyteller: mortals with dots, pools of D10s, health levels, and rolled initiative."""

from datetime import datetime

from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.ruleset import Ruleset
from rules.core.sheet import Sheet, plain
from rules.core.vitals import Vital
from rules.core.world import Options, World
from rules.dot_sanity import track
from rules.dot_sanity.results import RESULTS as DOT_RESULTS
from rules.dot_sanity.results import TemporaryGain
from rules.storyteller import experience, health, mortal, pools
from rules.storyteller.downtime import StorytellerDowntime
from rules.storyteller.initiative import roll_initiative
from rules.storyteller.results import RESULTS
from rules.storyteller.rulebook_rules import StorytellerRulebookRules
from rules.storyteller.undoing import StorytellerUndoRules


class Storyteller(Ruleset):
    key = "storyteller"
    folder = "storyteller"
    name = "Storyteller"
    words = {"keeper": "Storyteller", "Keeper": "Storyteller", "campaign": "chronicle", "Campaign": "Chronicle"}
    first_evening = datetime(1999, 10, 29, 20)
    results = (*RESULTS, *DOT_RESULTS)
    first_options = Options(watched=("Perception", "Alertness"))
    presets = ("storyteller",)
    rulebook_parts = ("abilities", "backgrounds", "traits", "pools", "weapons", "tables", "rolls", "prices")
    rulebook_rules = StorytellerRulebookRules()
    downtime = StorytellerDowntime()
    has_abilities = has_experience = True
    undo_rules = StorytellerUndoRules

    invent = staticmethod(mortal.invent)
    award = staticmethod(experience.award)
    joins_fight = staticmethod(roll_initiative)

    def plays_dots(self, options: Options) -> bool:
        return True

    def new_sheet(self, name: str, world: World, *, draft: bool = False, creature: bool = False) -> Sheet:
        return mortal.blank(name, world.rulebook, draft=draft)

    def figure(self, sheet: Sheet, world: World, name: str) -> int | None:
        if trait := pools.traits(sheet).get(name):
            return trait.dots
        return next((pool.current for pool in sheet.pools.values() if plain(pool.name) == name), None)

    def can_act(self, sheet: Sheet, world: World) -> bool:
        return super().can_act(sheet, world) and health.penalty(sheet.damage) is not None

    def vitals(self, sheet: Sheet, world: World) -> dict[str, Vital]:
        return track.vitals(sheet)

    def end_session(self, actor: Actor, *, reward: Formula | None, keep_ticks: bool, struck: list[str]) -> None:
        if reward:
            actor.report(TemporaryGain(regained=track.regain_temporary(actor, actor.roll(reward, "T.S. regained"))))


STORYTELLER = Storyteller()
