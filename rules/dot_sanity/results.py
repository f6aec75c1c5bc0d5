"""What the rules of dot sanity report. Each template is in `templates/dot_sanity/log/`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

from rules.core.results import Result
from rules.core.world import World

LABEL = "Sanity loss"


class TemporaryLoss(Result, frozen=True, tag="temporary-loss"):
    """T.S. that a sight took, or that an explanation cost."""

    cause: Literal["sight", "explanation"] | None = None
    number: int | None = None  # a sight's Loss number
    lost: int | None = None
    broke: bool | None = None

    shown = {"pc": {"cause", "lost", "broke"}, "npc": {"cause", "broke"}}
    rulings = ("lost",)

    def heading(self, beside: Sequence[Result]) -> str | None:
        return LABEL if self.cause == "sight" and self.lost is None else None

    @property
    def can_be_explained(self) -> bool:
        """Not a Loss of 0, nor one that broke the mind (W3)."""
        return bool(self.number) and not self.broke

    def recoverable(self, regained: int) -> int:
        """What is left to win back of a sight's cost."""
        return 0 if self.number is None else (self.lost or 0) - regained

    def odds(self, world: World) -> dict[str, Fraction]:
        """A Loss number leaves nothing to chance."""
        return {"expected_loss": Fraction(self.lost or 0), "broke": Fraction(bool(self.broke))}

    def json(self) -> dict[str, Any]:
        fields = super().json()
        fields.pop("cause", None)
        return ({"label": LABEL} if self.cause == "sight" else {}) | {"track": "T.S."} | fields


class TemporaryGain(Result, frozen=True, tag="temporary-gain"):
    regained: int | None = None

    shown = {"pc": {"regained"}}


class Refill(Result, frozen=True, tag="refill"):
    """What T.S. came back to after a break."""

    refilled: int | None = None

    in_headline = False


RESULTS = (TemporaryLoss, TemporaryGain, Refill)
