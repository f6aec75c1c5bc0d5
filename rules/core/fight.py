"""A fight, as a frozen value.

Nothing in it is a running total. Each event adds a tally of its own, and a round is the sum of the tallies that are
there. So undoing or correcting one event leaves the others' turns right.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import replace

Guard = Literal["none", "ask", "dodge", "parry", "riposte", "combination"]
Id = Annotated[str, Meta(pattern=r"^[0-9]{1,18}$")]
Ids = Annotated[str, Meta(pattern=r"^[0-9]{1,18}(-[0-9]{1,18}){2,3}$")]


class Combatant(Struct, frozen=True):
    """A combatant's stance, which holds from round to round until someone changes it."""

    guard: Guard = "none"  # what they do when hit
    blocks: int = 1  # the parries that they declare, with Double Block
    surge: bool = False  # they add Disorder to CON while Imbalanced
    surprised_in: int = 0  # the number of the round in which they were surprised
    initiative: int = 0  # in a Storyteller chronicle
    # Their weapon before any tally says otherwise: its name, the round it was drawn in, and that of its last slow shot.
    holding: str = ""
    drawn_in: int = 0
    fired_in: int = 0


class Slot(Struct, frozen=True):
    """One place in the order of a round. `normal` ones cost nothing; `strike` follows a Double Strike or a burst."""

    id: str
    kind: Literal["normal", "further", "strike"]
    phase: int
    dex: int
    strikes: int = 1
    shots: int = 1  # of the burst, if it is for a further target of a sweep


class Tally(Struct, frozen=True):
    """What one combatant did in one event. Tallies add up to what they have done with a round."""

    target: int = 0
    used: dict[str, bool] = field(default_factory=dict)  # the ids of the slots that were used or passed
    acted: bool = False  # they acted on a normal slot
    phase: int = 0  # the phase that the round had reached
    moved_up: int = 0
    minor: int = 0  # the DEX that minor actions have cost
    strikes: tuple[Slot, ...] = ()
    attacked: bool = False
    fired: bool = False  # a gun that takes more than one round to a shot
    holding: str | None = None  # the weapon in their hand afterwards, if this decided it
    from_the_start: bool = False  # the keeper says that it was in hand as the round began
    dodged: bool = False
    dodged_a_bullet: bool = False
    parries: int = 0
    blocks: int = 1  # as declared at the first parry

    def __add__(self, later: "Tally") -> "Tally":
        hand = self if later.holding is None else later
        return Tally(
            target=later.target or self.target,
            used=self.used | later.used,
            acted=self.acted or later.acted,
            phase=max(self.phase, later.phase),
            moved_up=self.moved_up + later.moved_up,
            minor=self.minor + later.minor,
            strikes=self.strikes + later.strikes,
            attacked=self.attacked or later.attacked,
            fired=self.fired or later.fired,
            holding=hand.holding,
            from_the_start=hand.from_the_start,
            dodged=self.dodged or later.dodged,
            dodged_a_bullet=self.dodged_a_bullet or later.dodged_a_bullet,
            parries=self.parries + later.parries,
            blocks=self.blocks if self.parries else later.blocks,
        )


class TallyKey(NamedTuple):
    fight: int
    round: int
    character: int
    event: int = 0

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "TallyKey":
        return cls(*map(int, text.split("-")))


class Fight(Struct, frozen=True, dict=True):
    round: int = 0  # 0: no fight. An ended fight keeps its other fields while a hit awaits a defence.
    quick_thinking: bool = False
    number: int = 0  # tells it from the campaign's other fights
    combatants: dict[Id, Combatant] = field(default_factory=dict)  # by the character's id
    tallies: dict[Ids, Tally] = field(default_factory=dict)  # by `TallyKey`

    def combatant(self, character: int) -> Combatant | None:
        return self.combatants.get(str(character)) if self.round else None

    @cached_property
    def entries(self) -> list[tuple[TallyKey, Tally]]:
        """Oldest first, up to the present round."""
        parsed = ((TallyKey.parse(key), tally) for key, tally in self.tallies.items())
        found = [(key, tally) for key, tally in parsed if key.fight == self.number and key.round <= self.round]
        return sorted(found, key=lambda entry: (entry[0].round, entry[0].event))

    @cached_property
    def _by_character(self) -> dict[int, list[tuple[TallyKey, Tally]]]:
        found = defaultdict(list)
        for key, tally in self.entries:
            found[key.character].append((key, tally))
        return found

    def _newest_first(self, character: int) -> Iterator[tuple[TallyKey, Tally]]:
        return reversed(self._by_character.get(character, []))

    def tally(self, character: int) -> Tally:
        """All that they have done with this round."""
        return sum((tally for key, tally in self._by_character.get(character, []) if key.round == self.round), Tally())

    def with_tally(self, character: int, event: int, tally: Tally) -> "Fight":
        key = str(TallyKey(self.number, self.round, character, event))
        return replace(self, tallies=self.tallies | {key: self.tallies.get(key, Tally()) + tally})

    def sweeping(self, character: int) -> int:
        """The shots in the burst that they are sweeping, or 0 if no target is left to reach."""
        done = self.tally(character)
        return next((slot.shots for slot in done.strikes if slot.shots > 1 and slot.id not in done.used), 0)

    def holding(self, character: int) -> str:
        hands = (tally.holding for _, tally in self._newest_first(character) if tally.holding is not None)
        return next(hands, self.combatants[str(character)].holding)

    def ready(self, character: int) -> str:
        """The weapon that was in hand as the round began."""
        for key, tally in self._newest_first(character):
            if tally.holding is not None and (key.round < self.round or tally.from_the_start):
                return tally.holding
        combatant = self.combatants[str(character)]
        return combatant.holding if combatant.drawn_in < self.round else ""

    def last_fired(self, character: int) -> int:
        """The latest round before this one in which they fired a slow gun, or 0."""
        rounds = [key.round for key, tally in self._newest_first(character) if tally.fired]
        return max(each for each in (0, self.combatants[str(character)].fired_in, *rounds) if each < self.round)

    def last_target(self, character: int) -> int:
        return next((tally.target for _, tally in self._newest_first(character) if tally.target), 0)

    def earliest_phase(self, character: int) -> int:
        """The earliest phase in which they can still act: the latest reached this round, or since they moved up."""
        phase = 0
        for key, tally in reversed(self.entries):
            if key.round < self.round:
                break
            phase = max(phase, tally.phase)
            if key.character == character and tally.moved_up:
                break
        return phase

    def only(self, characters: set[int]) -> "Fight":
        """A copy that hides the stances and tallies of everyone but `characters`."""
        return replace(
            self,
            combatants={key: it if int(key) in characters else Combatant() for key, it in self.combatants.items()},
            tallies={key: it for key, it in self.tallies.items() if TallyKey.parse(key).character in characters},
        )

    def renumbered(self, ids: Mapping[int, int]) -> "Fight":
        """For a campaign that has moved, where every character has a new id."""
        parsed = ((TallyKey.parse(key), tally) for key, tally in self.tallies.items())
        return replace(
            self,
            combatants={str(ids[int(key)]): each for key, each in self.combatants.items() if int(key) in ids},
            tallies={
                str(key._replace(character=ids[key.character])): replace(tally, target=ids.get(tally.target, 0))
                for key, tally in parsed
                if key.character in ids
            },
        )
