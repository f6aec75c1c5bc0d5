"""`Play` and `Actor`, which every rule receives: they roll dice, replace frozen sheets and log each step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from rules.core.dice import Dice, NeedsDie, Roll, Stakes
from rules.core.fight import Fight
from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.results import Overruled, Result, rulings_in
from rules.core.sheet import Sheet
from rules.core.world import World

T = TypeVar("T")

# Who sees a step. table: all who see the event. player: the character's player. told: the same, even in a secret roll.
Hearer = Literal["table", "player", "told", "keeper"]


@dataclass(frozen=True)
class Step:
    """A sentence of `sentences.toml`, not yet written out."""

    key: str
    args: dict[str, Any]
    whose: int | None
    hearer: Hearer


@dataclass
class Play:
    """One action being played out."""

    world: World
    dice: Dice
    secret: bool = False
    by_keeper: bool = True
    told: str = ""  # what the player was told that the roll is for, if it was asked of them
    rolls: list[Roll] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    fight: Fight = field(default_factory=Fight)
    phase: Callable[[], int] = lambda: 0  # the round's current phase; a callback, since it needs every sheet
    settled: dict[str, Any] = field(default_factory=dict)  # inputs taken from the fight, saved for a replay

    def throw(self, sides: int, purpose: str, whose: int | None = None, cuts: Sequence[int] | None = None) -> int:
        self.rolls.append(self.dice.throw(sides, purpose, whose, cuts))
        return self.rolls[-1].value

    def announce(self, key: str, /, **args: Any) -> None:
        self.steps.append(Step(key, args, None, "table"))


@dataclass
class Actor:
    """A character's part in a play."""

    sheet: Sheet
    play: Play
    id: int = 0
    known_as: str = "someone"  # what another character's steps may call this one
    open: bool = True  # whether the acting user may read this sheet; if not, no refusal may depend on it
    rulings: dict[str, Any] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)

    @property
    def world(self) -> World:
        return self.play.world

    def change(self, **fields: Any) -> None:
        self.sheet = replace(self.sheet, **fields)

    def change_mind(self, **fields: Any) -> None:
        self.change(sanity=replace(self.sheet.sanity, **fields))

    def change_dots(self, **fields: Any) -> None:
        self.change(dot_sanity=replace(self.sheet.dot_sanity, **fields))

    def throw(self, sides: int, purpose: str, cuts: Sequence[int] | None = None) -> int:
        return self.play.throw(sides, purpose, self.id, cuts)

    def throw_together(self, count: int, sides: int, purpose: str) -> list[int]:
        faces: list[int] = []
        try:
            while len(faces) < count:
                faces.append(self.throw(sides, purpose))
        except NeedsDie as need:
            need.count = count - len(faces)
            raise
        return faces

    def figure(self, name: str) -> int | str | None:
        return self.world.ruleset.figure(self.sheet, self.world, name)

    def filled(self, dice: Formula | str) -> Formula:
        """With this character's figures in place of their names. Refuses a name that the sheet lacks."""
        formula = Formula.parse(dice, figures=True) if isinstance(dice, str) else dice
        if not formula.figures:
            return formula
        filled = formula.filled(self.figure)
        self.say("dice.filled", formula=str(formula), dice=str(filled))
        return filled

    def roll(self, dice: Formula | str, purpose: str, *, stakes: Stakes | None = None) -> int:
        """Roll an amount, at least 0. The odds branch on it only if its `stakes` are given."""
        formula, first = self.filled(dice), len(self.play.rolls)
        total = max(0, self.play.dice.total(formula, lambda sides: self.throw(sides, purpose, cuts=()), stakes))
        if self.play.dice.for_odds:
            return total
        if formula.has_dice:
            self.say("dice.rolled", dice=str(formula), total=total, purpose=purpose)
        if dropped := formula.dropped(roll.value for roll in self.play.rolls[first:]):
            self.say("dice.dropped", faces=", ".join(map(str, dropped)))
        return total

    def say(self, key: str, hearer: Hearer = "player", /, **args: Any) -> None:
        if not self.play.dice.for_odds:
            self.play.steps.append(Step(key, args, self.id, hearer))

    def ruled(self, key: str, rolled: T) -> T:
        """What the dice said, unless the keeper has overruled it. A ruling applies to the first such result."""
        if key not in self.rulings or key in (used := rulings_in(self.results)):
            return rolled
        ruling: T = self.rulings[key]
        self.report(Overruled(used | {key: ruling}))
        self.say(f"overruled.{key}", ruling=("passed" if ruling else "failed") if key == "passed" else str(ruling))
        return ruling

    def report(self, result: Result) -> None:
        """A character has one result of each type, so a later report adds its fields to the earlier one."""
        for index, earlier in enumerate(self.results):
            if type(earlier) is type(result):
                self.results[index] = earlier.completed_by(result)
                return
        self.results.append(result)


def roll_freely(play: Play, formula: Formula, actor: Actor | None = None) -> None:
    """A formula that names figures needs the `actor` whose figures they are."""
    if formula.figures and not actor:
        raise Refusal(f"Roll this from the sheet of the character whose {formula.figures[0]} it is.", "formula")
    dice = actor.filled(formula) if actor else formula
    total = dice.total(lambda sides: play.throw(sides, str(formula)))
    faces = [roll.value for roll in play.rolls]
    play.announce("dice.free" if faces else "dice.sum", dice=str(dice), faces=", ".join(map(str, faces)), total=total)
    if dropped := dice.dropped(faces):
        play.announce("dice.dropped", faces=", ".join(map(str, dropped)))
        play.result["dropped"] = dropped
    play.result.update(label=str(formula), total=total)
