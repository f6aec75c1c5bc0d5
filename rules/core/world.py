"""What a rule may know beyond the sheet: the game, its rulebook, the time, the scene and the options."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct, field

from rules.core.eras import Era, era_of
from rules.core.rulebook import Rulebook, Thresholds

if TYPE_CHECKING:
    from rules.core.ruleset import Ruleset
    from rules.core.sheet import Sheet


class Rung(Struct, frozen=True):
    """A row of the table of temporary disorders: a D10 up to `up_to` lasts `length` `unit`."""

    up_to: int
    length: str
    unit: str


DURATIONS = {
    "first": Rung(4, "1D10+4", "rounds"),
    "second": Rung(7, "30", "rounds"),
    "third": Rung(9, "1D10", "hours"),
    "fourth": Rung(10, "1D10×10", "hours"),
}


class Options(Struct, frozen=True):
    sanity: Literal["trait", "classic"] = "trait"
    mythos_default: int = 0  # S3
    zero_is_zero: bool = False  # T1
    pow_dice: str = "2D6+6"
    alternate_medicine: bool = False  # S13
    meditation: bool = False
    meditation_calms: bool = True  # Meditation also brings No Mind
    martial_arts: Literal["off", "basic", "extras"] = "extras"  # C6
    dex_rule: bool = True  # further actions, and moving up a phase, for 10 DEX each (C1)
    off_link: bool = False  # S6
    durations: dict[str, Rung] = field(default_factory=DURATIONS.copy)  # T9
    watched: tuple[str, ...] = ("Spot Hidden", "Listen")  # skills shown on the keeper's roster
    dot_sanity: bool = False  # beside SAN; a Storyteller chronicle always has it
    botch: Literal["revised", "second"] = "revised"
    specialty: Literal["reroll", "reroll-cancel", "double"] = "reroll"

    @property
    def traits(self) -> bool:
        return self.sanity == "trait"

    @property
    def rungs(self) -> list[Rung]:
        """From the shortest to the longest."""
        return [self.durations[name] for name in DURATIONS]


class OptionalRule(NamedTuple):
    """One that some campaigns of a game leave out."""

    is_played: Callable[["World"], bool]
    why_not: str = ""  # for refusing its actions


class World(Struct, frozen=True):
    """`Ruleset.world` makes one."""

    ruleset: "Ruleset"
    rulebook: Rulebook
    now: int = 0
    scene: int = 1
    options: Options = field(default_factory=Options)
    event: int = 0  # the number of the event being played, which marks what that event begins

    @property
    def thresholds(self) -> Thresholds:
        return self.rulebook.thresholds

    @property
    def era(self) -> Era:
        return era_of(self.ruleset, self.rulebook.preset)

    def plays(self, rule: str) -> bool:
        """Whether this campaign plays one of its game's `optional_rules`."""
        return self.ruleset.optional_rules[rule].is_played(self)

    @property
    def left_out(self) -> frozenset[str]:
        return frozenset(rule for rule in self.ruleset.optional_rules if not self.plays(rule))

    @property
    def dots(self) -> bool:
        """Whether the dot sanity track is played."""
        return self.ruleset.plays_dots(self.options)

    def out_of_play(self, sheet: "Sheet") -> bool:
        """At P.S. 0 a character does nothing more, though things can still be done to them (W9)."""
        return not sheet.dot_sanity.permanent and self.dots
