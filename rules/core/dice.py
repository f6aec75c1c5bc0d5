"""Where faces come from: chance, or real dice that someone types in."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.core.formulas import Formula
from rules.core.refusal import Refusal


@dataclass(frozen=True)
class Roll:
    sides: int
    value: int
    purpose: str
    whose: int | None
    typed: bool = False


Use = tuple[int, str, int | None]  # of a die: its sides, its purpose and whose it is


class Stakes(NamedTuple):
    """For the odds: which totals of a roll a rule tells apart."""

    most: int  # any total above it has the same effect
    # The totals at which something new happens. Between two of them, each point must make the same difference
    # to the result and to every later chance.
    turns: Sequence[int]


class NeedsDie(Exception):
    """The typed faces ran out. Ask for this die, and play the action again from its start."""

    def __init__(self, sides: int, purpose: str, whose: int | None, faces: list[int]) -> None:
        super().__init__(f"Roll a D{sides} for {purpose}.")
        self.sides = sides
        self.purpose = purpose
        self.whose = whose
        self.faces = faces  # the faces typed so far
        self.count = 1  # in a pool, how many of its dice are still to come


class Dice:
    """Every die is left to chance."""

    for_odds = False  # if so, a rule can skip whatever only tells the story

    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def throw(self, sides: int, purpose: str, whose: int | None, cuts: Sequence[int] | None = None) -> Roll:
        """`cuts` is for the odds: the thresholds that the face is compared with. Empty if the face is irrelevant."""
        return Roll(sides, self.chance.randint(1, sides), purpose, whose)

    def total(self, formula: Formula, throw: Callable[[int], int], stakes: Stakes | None) -> int:
        return formula.total(throw)

    def put_away(self) -> None:
        """Called when the action needs no more dice, so that leftover typed faces can be refused."""


class TypedDice(Dice):
    """Typed faces, in the order that the rule rolls them.

    Once one die has been left to chance, so are all the rest, and nothing more is asked or refused:
    either would let someone see how a die fell and then try again.
    """

    def __init__(
        self,
        chance: Random,
        faces: Iterable[int],
        *,
        roll_rest: bool = False,
        may_type: Callable[[int | None], bool] = lambda whose: True,
    ) -> None:
        super().__init__(chance)
        self.typed = list(faces)
        self.faces = deque(self.typed)
        self.roll_rest = roll_rest
        self.may_type = may_type

    def throw(self, sides: int, purpose: str, whose: int | None, cuts: Sequence[int] | None = None) -> Roll:
        if not self.may_type(whose):
            self.put_away()  # the usual refusal, so as not to reveal that another character has a die to roll
            self.roll_rest = True
        if self.faces:
            face = self.faces.popleft()
            if not 1 <= face <= sides:
                raise Refusal(f"A D{sides} cannot show {face}.", "dice")
            return Roll(sides, face, purpose, whose, typed=True)
        if not self.roll_rest:
            raise NeedsDie(sides, purpose, whose, self.typed)
        return super().throw(sides, purpose, whose)

    def put_away(self) -> None:
        if self.faces:
            raise Refusal(f"Too many dice: {', '.join(map(str, self.faces))} left over after your own rolls.", "dice")


class SameDice(Dice):
    """Replays an earlier event's rolls, each for the same character and purpose. Any further die is random.

    `versions` are the rolls of the event and of those that it corrected, newest first. So a die that one correction
    had no use for is still there for the next.
    """

    def __init__(self, chance: Random, versions: Iterable[Iterable[Roll]]) -> None:
        super().__init__(chance)
        self.rolls: dict[tuple[Use, int], Roll] = {}
        self.thrown = Counter[Use]()
        for rolls in versions:
            seen = Counter[Use]()
            for roll in rolls:
                seen[use := (roll.sides, roll.purpose, roll.whose)] += 1
                self.rolls.setdefault((use, seen[use]), roll)

    def throw(self, sides: int, purpose: str, whose: int | None, cuts: Sequence[int] | None = None) -> Roll:
        self.thrown[use := (sides, purpose, whose)] += 1
        return self.rolls.get((use, self.thrown[use])) or super().throw(sides, purpose, whose)
