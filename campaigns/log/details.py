"""All that happened in an event, secrets included. `log_entries` filters it for each viewer."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from campaigns.log import old_results
from rules.core.dice import Roll
from rules.core.play import Step
from rules.core.results import Result
from rules.registry import RESULTS

if TYPE_CHECKING:
    AnyResult = Result
else:
    AnyResult = reduce(or_, RESULTS)  # msgspec tells the members of a union apart by their tags


class Part(Struct, omit_defaults=True):
    """A character in an event. One that was `hidden` then stays nameless in that event for good."""

    id: int
    hidden: bool
    results: list[AnyResult] = []
    result: dict[str, Any] | None = None  # as release 0.1.0 stored them; it becomes `results` as it is read

    def __post_init__(self) -> None:
        if self.result is not None:
            self.results, self.result = old_results.read(self.result), None


@dataclass(frozen=True)
class EventDetails:
    parts: list[Part]
    rolls: list[Roll]
    steps: list[Step]
    result: dict[str, Any]
    inputs: dict[str, Any]  # as they were sent, so that a roll can be settled again
    readers: list[int]  # members who are in on a private event, besides its characters' players
    corrects: int | None  # the event whose result this one replaces
    by_keeper: bool = True  # whether it was played with a keeper's rights

    @property
    def is_free_roll(self) -> bool:
        """Of a formula or on a table. Its total is all of its result, and one such as POW×3 throws no dice."""
        return "total" in self.result

    def results_of(self, seat_id: int) -> list[Result]:
        return next((part.results for part in self.parts if part.id == seat_id), [])
