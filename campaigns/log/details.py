"""All that happened in an event, secrets included. `log` makes of it what one viewer may know."""

from dataclasses import dataclass
from typing import Any

from rules.core.dice import Roll
from rules.core.play import Step


@dataclass(frozen=True)
class Part:
    """A character in an event. One that was `hidden` then stays nameless in that event for good."""

    id: int
    hidden: bool
    result: dict[str, Any]


@dataclass(frozen=True)
class Story:
    parts: list[Part]
    rolls: list[Roll]
    steps: list[Step]
    result: dict[str, Any]
    inputs: dict[str, Any]  # as they were sent, so that a roll can be settled again
    readers: list[int]  # members who are in on a private event, besides its characters' players
    corrects: int | None  # the event whose result this one replaces
    by_keeper: bool = True  # whether it was played with a keeper's rights

    @property
    def tipped(self) -> dict[int, int]:
        """Those whom earlier losses tipped into an indefinite disorder, and how many dice each had rolled by then."""
        return {part.id: part.result["tipped_after"] for part in self.parts if "tipped_after" in part.result}
