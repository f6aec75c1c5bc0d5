"""What a ruleset is shown of an event that has been played, and is not yet saved."""

from typing import Any, Protocol

from rules.core.fight import Fight
from rules.core.play import Actor
from rules.core.sheet import Sheet
from rules.core.world import World


class Aftermath(Protocol):
    """Characters are given by id. Unless a name says `before`, things are as the event leaves them."""

    world_before: World
    world: World
    fight_before: Fight
    fight: Fight

    def involved(self, *, or_ever_under: str | None = None) -> list[int]:
        """The event's characters. `or_ever_under` queries for, and adds, the living who ever had that effect."""

    def exists(self, character: int) -> bool: ...

    def is_dead_or_deleted(self, character: int) -> bool: ...

    def sheet_before(self, character: int) -> Sheet: ...

    def sheet(self, character: int) -> Sheet: ...

    def actor(self, character: int) -> Actor:
        """Bring a character into the event, if it is not in it."""

    def tell_keepers(self, key: str, /, **args: Any) -> None: ...
