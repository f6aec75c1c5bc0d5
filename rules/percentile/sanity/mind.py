"""A sheet's stored sanity data. Times are absolute, so advancing the clock writes to no sheet."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace


class State(StrEnum):
    HUMANITY = "humanity"
    SURVIVAL = "survival"
    IMBALANCE = "imbalance"
    INSANITY = "insanity"

    @property
    def disordered(self) -> bool:
        return self in (State.IMBALANCE, State.INSANITY)


class Condition(StrEnum):
    NONE = "none"
    TEMPORARY = "temporary"
    INDEFINITE = "indefinite"
    PERMANENT = "permanent"


class Passing(Struct, frozen=True):
    """A state of mind that lasts to the end of `scene`, or until `until` if that comes first (T5)."""

    state: State
    until: int
    scene: int
    event: int = 0  # the one that began it


class Bout(Struct, frozen=True):
    """A disorder. `level` is its row in the table of durations if temporary, or its months if indefinite (T10)."""

    kind: Condition
    since: int
    until: int
    level: int
    trait: State | None = None  # classic sanity has none
    outlasts: "Bout | None" = None  # a later, shorter disorder, which takes over if this one is undone
    event: int = 0  # the one that began it, under which the sheet keeps its words

    def after(self, earlier: "Bout | None") -> "Bout":
        """This disorder on top of an earlier one. Whichever ends last runs, and keeps those that it outlasts (T8)."""
        if earlier and earlier.until > self.until:
            return replace(earlier, outlasts=self.after(earlier.outlasts))
        return self

    def chain(self) -> list["Bout"]:
        """This disorder and those that it outlasts, oldest first, each by itself."""
        return [replace(self, outlasts=None), *(self.outlasts.chain() if self.outlasts else ())]


class Loss(Struct, frozen=True):
    at: int
    amount: int
    san_before: int
    event: int = 0


class Forms(Struct, frozen=True):
    """How each state of mind shows in this character, such as “heavy drinker”."""

    humanity: str = ""
    survival: str = ""
    imbalance: str = ""
    insanity: str = ""


class Mind(Struct, frozen=True):
    current: int = 50
    score: int = 50
    order: int = 9  # T12
    disorder: int = 9
    has_san: bool = True  # T15
    # The resting state when Order or Disorder is exactly 5, which the player chooses (T5).
    order_leans: Literal["humanity", "survival"] = "humanity"
    disorder_leans: Literal["imbalance", "insanity"] = "imbalance"
    forms: Forms = Forms()
    passing: Passing | None = None
    bout: Bout | None = None
    losses: tuple[Loss, ...] = ()
    cut: int = 0  # the part of `current` lost to classic sanity's maximum; it counts again under Trait Sanity
    last_pow: int = 0  # while POW is blank: its last value, from which the next POW adjusts `score`
    propped: bool = False  # therapy has lifted SAN past its limits (S9)
    propped_by: int = 0  # the last event that did so, which tells an undo of earlier therapy to leave `propped`
    knows_mythos: bool = False  # has had the first, larger Mythos gain
