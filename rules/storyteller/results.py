"""What the Storyteller rules report. Each template is in `templates/storyteller/log/`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from rules.core.results import Attempt, Result
from rules.core.world import World
from rules.storyteller import counting


class PoolRoll(Attempt, frozen=True, tag="pool-roll"):
    label: str | None = None
    pool: int | None = None
    difficulty: int | None = None
    raw_difficulty: int | None = None  # before it was held to 10
    specialty: bool | None = None
    bought: int | None = None  # successes, with Willpower
    faces: list[int] | None = None
    free_rerolls: int | None = None  # how many of the last faces are a specialty's, where a 1 cancels nothing
    successes: int | None = None
    outcome: counting.Outcome | None = None
    won: bool | None = None  # when someone resisted it
    successes_left: int | None = None
    total: int | None = None  # when it is one of an extended roll
    finished: bool | None = None

    shown = {
        "pc": {"label", "successes", "outcome", "won", "faces", "free_rerolls", "difficulty"},
        "npc": {"label", "successes", "outcome", "won"},
        "hidden": {"outcome"},
    }
    rulings = ("successes",)

    def heading(self, beside: Sequence[Result]) -> str | None:
        return self.label

    @property
    def tone(self) -> str | None:
        return "failure" if self.won is False else self.outcome

    def odds(self, world: World) -> dict[str, Fraction]:
        assert self.pool is not None and self.difficulty
        specialty, bought = bool(self.specialty), self.bought or 0
        return counting.odds(self.pool, world.options, difficulty=self.difficulty, specialty=specialty, bought=bought)

    def for_recap(self) -> Self | None:
        rolled = self.outcome and self.successes is not None and self.faces != []
        return type(self)(label=self.label, successes=self.successes, outcome=self.outcome) if rolled else None


class Damage(Result, frozen=True, tag="damage"):
    damage: int | None = None  # health levels, after the soak
    soaked: int | None = None
    faces: list[int] | None = None
    difficulty: int | None = None

    shown = {"pc": {"faces", "difficulty"}}


class Strike(Result, frozen=True, tag="strike"):
    weapon: str | None = None
    target: str | None = None
    dealt: int | None = None  # health levels, before the soak

    shown = {"pc": {"target"}, "npc": {"target"}}


class Experience(Result, frozen=True, tag="experience"):
    awarded: int | None = None
    raised: str | None = None  # the trait that a dot was bought in


RESULTS = (PoolRoll, Strike, Damage, Experience)
