"""The interface to a game's rules. The engine calls it, and never branches on which game is played."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any

from rules.core import retiming
from rules.core.aftermath import Aftermath
from rules.core.downtime import Downtime
from rules.core.fight import Fight, Slot, Tally
from rules.core.formulas import Formula
from rules.core.play import Actor
from rules.core.results import Result
from rules.core.rulebook import Rulebook, preset
from rules.core.rulebook_rules import RulebookRules
from rules.core.sheet import Sheet
from rules.core.undoing import UndoRules
from rules.core.vitals import Vital
from rules.core.world import OptionalRule, Options, World


class Ruleset:
    """Subclass it once for each game, and list an instance in `rules/registry.py`.

    A game must set `key`, `folder`, `name` and `first_evening`. Beyond those it overrides only what it has rules for.
    """

    key: str  # as stored, and in REST
    folder: str  # the name of this game's subfolder in each package
    name: str
    words: Mapping[str, str] = {}  # this game's replacements for terms such as "keeper" and "campaign"
    first_evening: datetime  # where a new campaign's clock starts
    first_options = Options(watched=())
    presets: tuple[str, ...] = ()  # the files in `rules/rulebooks/` that a campaign may start from, the usual one first
    rulebook_parts: tuple[str, ...] = ("tables", "rolls")  # the lists and figures that this game reads
    rulebook_rules = RulebookRules()
    optional_rules: Mapping[str, OptionalRule] = {}  # by the names that `world.plays` takes
    results: tuple[type[Result], ...] = ()  # the types that its rules report, in the order that the log tells them
    phases: Mapping[int, str] = {1: ""}  # of a round, with their titles
    downtime = Downtime()
    has_san = False  # whether characters have SAN, so that seeing a horror can cost some
    has_ticks = False  # skills that were used can improve when a game session ends
    has_experience = False  # points that are awarded when a game session ends, and buy dots
    has_abilities = False  # a character's pool is an attribute and an ability
    undo_rules = UndoRules

    @cached_property
    def rulebook(self) -> Rulebook:
        """The usual preset. A campaign's own is `world.rulebook`."""
        return preset(next(iter(self.presets), ""))

    def world(self, **fields: Any) -> World:
        """One that is played by this game and its usual preset."""
        return World(self, self.rulebook, **fields)

    def plays_dots(self, options: Options) -> bool:
        """Whether characters have the dot sanity track."""
        return False

    # Characters

    def new_sheet(self, name: str, world: World, *, draft: bool = False, creature: bool = False) -> Sheet:
        """A blank sheet. A `draft` still has to go through character creation; any other is in play at once."""
        return Sheet(name)

    def invent(self, actor: Actor) -> None:
        """Fill in by chance a new sheet, which has its name."""

    def figure(self, sheet: Sheet, world: World, name: str) -> int | str | None:
        """What a `plain` name stands for in a formula: a number, or dice. Never a value that its player may not see."""
        return None

    def armed(self, sheet: Sheet, world: World) -> Sheet:
        """With whatever it needs to use a weapon that it has been handed."""
        return sheet

    def can_act(self, sheet: Sheet, world: World) -> bool:
        return not world.out_of_play(sheet)

    def vitals(self, sheet: Sheet, world: World) -> dict[str, Vital]:
        """This character's vitals, keyed by the names that the action `adjust` takes."""
        return {}

    def may_have_died(self, sheet: Sheet) -> bool:
        """Whether the keeper is offered the button that confirms a death."""
        return False

    def out_of_time(self, sheet: Sheet, world: World) -> bool:
        """Whether they are dying, and were not saved in time."""
        return False

    # Fights

    def joins_fight(self, actor: Actor) -> None:
        """Called once a character is a combatant."""

    def initiative(self, character: int, sheet: Sheet, fight: Fight, world: World) -> int:
        """The highest acts first."""
        return fight.combatants[str(character)].initiative

    def halvings(self, character: int, sheet: Sheet, fight: Fight, world: World) -> list[str]:
        """Why their initiative is halved this round."""
        return []

    def slots(self, character: int, sheet: Sheet, fight: Fight, world: World) -> list[Slot]:
        """Their turns in this round, used or not."""
        return [Slot("n0", "normal", 1, self.initiative(character, sheet, fight, world))]

    def movable(self, character: int, sheet: Sheet, fight: Fight, world: World) -> Slot | None:
        """The turn that they could take a phase earlier."""
        return None

    def broken_limits(self, before: Tally, done: Tally) -> Mapping[str, object]:
        """For each of the game's per-round limits, by name: whether doing `done` after `before` breaks it."""
        return {}

    # Events and time

    def follow(self, event: Aftermath) -> None:
        """Apply the knock-on effects of any event: a roll, an edit by hand, an undo or a correction."""

    def end_session(self, actor: Actor, *, reward: Formula | None, keep_ticks: bool, struck: list[str]) -> None:
        """End the session for one character. `reward` is sanity regained; `struck` names ticks to disallow."""

    def award(self, actor: Actor, points: int) -> None:
        """For a game that `has_experience`."""

    def put_back(self, sheet: Sheet, now: int) -> Sheet:
        """After the clock is rewound: whatever began after `now` starts at `now`, and keeps its length (T21)."""
        return retiming.effects_put_back(sheet, now)

    def carried_over(self, sheet: Sheet, there: World, here: World) -> Sheet:
        """The sheet as copied to another campaign. Running effects keep their remaining time."""
        sheet = self.rulebook_rules.following(sheet, there, here)
        return self.renumbered(retiming.effects_carried_over(sheet, there, here), {})

    def renumbered(self, sheet: Sheet, ids: Mapping[int, int]) -> Sheet:
        """Update references to other characters by `ids` (old to new). Drop references to anyone not in it."""
        return sheet
