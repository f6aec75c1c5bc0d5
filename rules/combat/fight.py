"""A fight, as a frozen value. Its rows are kept by the character's id."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

Guard = Literal["none", "ask", "dodge", "parry", "riposte", "combination"]


class Combatant(Struct, frozen=True):
    """What holds until someone changes it."""

    guard: Guard = "none"  # what they do when hit
    blocks: int = 1  # the parries that they declare, with Double Block
    surge: bool = False  # they add Disorder to CON while Imbalanced
    surprised_in: int = 0  # a round
    initiative: int = 0  # in a Storyteller chronicle
    holding: str = ""
    drawn_in: int = 0  # a round: from the next one on, a gun in hand is ready
    fired_in: int = 0  # a round, for guns that take more than one to a shot


class Slot(Struct, frozen=True):
    """One place in the order of a round. `normal` ones cost nothing; `strike` follows a Double Strike."""

    id: str
    kind: Literal["normal", "further", "strike"]
    phase: int
    dex: int
    strikes: int = 1


class Tally(Struct, frozen=True):
    """What one combatant has done with the round."""

    target: int = 0  # the last one
    used: dict[str, bool] = field(
        default_factory=dict
    )  # slots, acted on or let go; each is a change of its own to undo
    acted: bool = False
    moved_up: int = 0
    minor: int = 0  # the DEX that minor actions have cost
    strikes: tuple[Slot, ...] = ()
    attacked: bool = False
    dodged: bool = False
    dodged_a_bullet: bool = False
    parries: int = 0
    blocks: int = 1  # as declared at the first parry


class Fight(Struct, frozen=True):
    round: int = 0  # 0: there is no fight
    quick_thinking: bool = False
    number: int = 0  # tells it from the campaign's other fights
    combatants: dict[str, Combatant] = field(default_factory=dict)
    tallies: dict[str, Tally] = field(default_factory=dict)  # by `key`, so that one round's never hang on another's

    def combatant(self, character: int) -> Combatant | None:
        return self.combatants.get(str(character)) if self.round else None

    def key(self, character: int | str) -> str:
        return f"{self.number}-{self.round}-{character}"

    def tally(self, character: int) -> Tally:
        return self.tallies.get(self.key(character)) or Tally()

    def ready(self, character: int) -> str:
        """The weapon that has been in hand since the round began."""
        combatant = self.combatants[str(character)]
        return combatant.holding if combatant.drawn_in < self.round else ""

    def renumbered(self, ids: Mapping[int, int]) -> "Fight":
        """For a campaign that has moved, where every character has a new id."""
        staying = [int(key) for key in self.combatants if int(key) in ids]
        return replace(
            self,
            combatants={str(ids[old]): self.combatants[str(old)] for old in staying},
            tallies={
                self.key(ids[old]): replace(self.tally(old), target=ids.get(self.tally(old).target, 0))
                for old in staying
            },
        )
