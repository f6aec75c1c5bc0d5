"""A fight, as a frozen value. Its rows are kept by the character's id."""

from typing import Literal

from msgspec import Struct, field

Guard = Literal["none", "ask", "dodge", "parry", "riposte", "combination"]


class Combatant(Struct, frozen=True):
    """What holds until someone changes it."""

    guard: Guard = "none"  # what they do when hit
    blocks: int = 1  # the parries that they declare, with Double Block
    surge: bool = False  # they add Disorder to CON while Imbalanced
    surprised_in: int = 0  # a round
    initiative: int = 0  # in a Storyteller chronicle


class Slot(Struct, frozen=True):
    """One place in the order of a round. `normal` ones cost nothing; `strike` follows a Double Strike."""

    id: str
    kind: Literal["normal", "further", "strike"]
    phase: int
    dex: int
    strikes: int = 1


class Tally(Struct, frozen=True):
    """What one combatant has done with the round."""

    ready: str = ""  # the weapon in hand as it began
    holding: str = ""
    target: int = 0  # the last one
    fired_in: int = 0  # a round, for guns that take more than one to a shot
    used: tuple[str, ...] = ()  # slots, whether acted on or let go
    acted: bool = False
    moved_up: int = 0
    minor: int = 0  # the DEX that minor actions have cost
    strikes: tuple[Slot, ...] = ()
    attacked: bool = False
    dodged: bool = False
    dodged_a_bullet: bool = False
    parries: int = 0
    blocks: int = 1  # as declared at the first parry

    def carried_over(self) -> "Tally":
        return Tally(self.holding, self.holding, self.target, self.fired_in)


class Fight(Struct, frozen=True):
    round: int = 0  # 0: there is no fight
    quick_thinking: bool = False
    combatants: dict[str, Combatant] = field(default_factory=dict)
    tallies: dict[str, Tally] = field(default_factory=dict)

    def combatant(self, character: int) -> Combatant | None:
        return self.combatants.get(str(character))

    def tally(self, character: int) -> Tally:
        return self.tallies.get(str(character), Tally())
