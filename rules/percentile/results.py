"""What the percentile rules report. Each template is in `templates/percentile/log/`."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal, Self

from rules.core import clock
from rules.core.results import Attempt, Result, find_or_blank
from rules.core.sheet import Affliction
from rules.core.world import World
from rules.percentile.sanity.mind import Condition, State
from rules.percentile.skills.chance import Chance, Outcome


class Check(Attempt, frozen=True, tag="check"):
    """A D100 against a chance, or an outcome that needed no die."""

    label: str | None = None
    chance: int | None = None
    malfunction: int | None = None
    roll: int | None = None
    outcome: Outcome | None = None
    degrees: int | None = None
    outcomes: dict[str, Outcome] | None = None  # by skill, when one die is read against several
    won: bool | None = None  # when someone opposed it
    degrees_left: int | None = None
    if_halved: int | None = None  # the chance at half, if the state of mind might have halved it (T25)

    shown = {
        "pc": {"label", "roll", "outcome", "won"},
        "npc": {"label", "roll", "outcome", "won"},
        "hidden": {"roll", "outcome"},
    }

    @property
    def overrulable(self) -> list[str]:
        """Only an outcome that the dice decided."""
        if self.degrees is None and not self.outcomes:
            return []
        return ["outcome"] if self.if_halved is None else ["outcome", "half"]

    def heading(self, beside: Sequence[Result]) -> str | None:
        return self.label

    @property
    def die(self) -> int | None:
        return self.roll

    @property
    def tone(self) -> str | None:
        return Outcome.FAILURE if self.won is False else self.outcome

    @property
    def decided_by_chance(self) -> bool:
        """A very high roll fails, and a very low one succeeds, whatever the chance."""
        if self.outcome is None or self.roll is None or self.chance is None:
            return False
        return (self.roll <= self.chance) == self.outcome.succeeded

    def odds(self, world: World) -> dict[str, Fraction]:
        if self.outcome:  # it needed no die
            return {outcome.value: Fraction(outcome == self.outcome) for outcome in Outcome}
        return Chance("", self.chance or 0, malfunction=self.malfunction or 100).odds(world)

    def for_recap(self) -> Self | None:
        rolled = self.outcome and self.roll is not None
        return type(self)(label=self.label, roll=self.roll, outcome=self.outcome) if rolled else None


Purpose = Literal["loss", "shift", "order", "path"]
PURPOSES: dict[Purpose, str] = {"loss": "SAN check", "shift": "State shift", "order": "Regaining Order", "path": "Path"}


class SanCheck(Attempt, frozen=True, tag="san-check"):
    purpose: Purpose | None = None
    chance: int | None = None
    roll: int | None = None
    passed: bool | None = None

    shown = {"pc": {"purpose", "roll", "passed"}, "npc": {"purpose", "roll", "passed"}, "hidden": {"roll", "passed"}}
    rulings = ("passed",)

    def heading(self, beside: Sequence[Result]) -> str | None:
        goes_without_saying = self.purpose == "loss" and find_or_blank(beside, SanLoss).lost is not None
        return PURPOSES[self.purpose] if self.purpose and not goes_without_saying else None

    @property
    def die(self) -> int | None:
        return self.roll

    def json(self) -> dict[str, Any]:
        fields = super().json()
        fields.pop("purpose", None)
        return {"label": PURPOSES[self.purpose]} | fields if self.purpose else fields


class TraitTest(Attempt, frozen=True, tag="trait-test"):
    """A D10 between the two states of one trait."""

    label: str | None = None
    chance: int | None = None
    roll: int | None = None
    winner: State | None = None

    shown = {"pc": {"label", "roll", "winner"}, "npc": {"label", "roll", "winner"}, "hidden": {"roll"}}

    def heading(self, beside: Sequence[Result]) -> str | None:
        return self.label

    @property
    def die(self) -> int | None:
        return self.roll


class Mind(Result, frozen=True, tag="mind"):
    """How the mind was left. Under the classic rules it has no state."""

    state: State | None = None
    condition: Condition | None = None
    form: str | None = None

    shown = {"pc": {"state"}, "npc": {"state"}}

    @property
    def tone(self) -> str | None:
        return self.state

    def json(self) -> dict[str, Any]:
        return {"state": None} | super().json()


class Reaction(Result, frozen=True, tag="reaction"):
    """What the state that a SAN check left usually costs, and the costs that the keeper is offered (T24)."""

    usual_cost: str | None = None
    costs: dict[str, str] | None = None  # each with its label


class Discipline(Result, frozen=True, tag="discipline"):
    """Whether No Mind held through a SAN check."""

    disciplined: bool | None = None


class SanLoss(Result, frozen=True, tag="san-loss"):
    lost: int | None = None
    began: Condition | None = None  # the worst disorder that it brought
    collapsed: bool | None = None  # what therapy had built
    tipped_after: int | None = None  # if only earlier losses made it a fifth: the dice that had been rolled by then
    longer_ago: bool | None = None  # the keeper has ruled that those were not of this hour

    shown = {"pc": {"lost"}}
    rulings = ("lost",)

    @property
    def grave(self) -> bool:
        return self.began is not None


class Madness(Result, frozen=True, tag="madness"):
    """What was drawn for a disorder. It is kept here so that settling the roll again draws nothing new."""

    words: str | None = None
    affliction: Affliction | None = None
    length: str | None = None

    def json(self) -> dict[str, Any]:
        """REST has it on the sheet, and in the steps."""
        return {}


class SanGain(Result, frozen=True, tag="san-gain"):
    gained: int | None = None

    shown = {"pc": {"gained"}}


class Attack(Result, frozen=True, tag="attack"):
    weapon: str | None = None
    target: str | None = None
    dealt: int | None = None  # before armour
    shots: int | None = None  # of a burst: those fired,
    hits: int | None = None  # and those that landed

    shown = {"pc": {"target", "shots", "hits"}, "npc": {"target", "shots", "hits"}}


class Fate(StrEnum):
    HIT = "hit"
    DODGED = "dodged"
    PARRIED = "parried"
    TUMBLED = "tumbled"
    HELD = "held"
    STANDING = "standing"
    THROWN = "thrown"
    ARMED = "armed"
    DISARMED = "disarmed"
    ARM = "arm"
    LEG = "leg"
    DOWN = "down"
    DEAD = "dead"

    @property
    def words(self) -> str:
        return FATE_WORDS[self]


FATE_WORDS = {
    Fate.HIT: "is hit",
    Fate.DODGED: "dodges",
    Fate.PARRIED: "parries",
    Fate.TUMBLED: "tumbles clear",
    Fate.HELD: "is held",
    Fate.STANDING: "stays standing",
    Fate.THROWN: "is thrown",
    Fate.ARMED: "keeps the weapon",
    Fate.DISARMED: "is disarmed",
    Fate.ARM: "loses the use of an arm",
    Fate.LEG: "loses the use of a leg",
    Fate.DOWN: "goes down",
    Fate.DEAD: "is dead",
}


class Harm(Result, frozen=True, tag="harm"):
    """What a blow or a wound did to the one who took it."""

    fate: Fate | None = None
    damage: int | None = None
    health: str | None = None

    shown = {"pc": {"fate"}, "npc": {"fate"}}

    @property
    def avoided(self) -> bool:
        return self.fate in (Fate.DODGED, Fate.PARRIED)

    @property
    def plain_hit(self) -> bool:
        """Its damage says all that there is to say."""
        return self.damage is not None and self.fate in (None, Fate.HIT)

    def json(self) -> dict[str, Any]:
        return super().json() | ({"fate": self.fate.words} if self.fate else {})


class Counterattack(Result, frozen=True, tag="counterattack"):
    counter: Outcome | None = None  # for the one who strikes back
    countered: int | None = None  # the damage, for the one who is struck


class Healing(Result, frozen=True, tag="healing"):
    healed: int | None = None


class Improvement(Result, frozen=True, tag="improvement"):
    improved: dict[str, int] | None = None  # the gain, by skill

    @property
    def gains(self) -> list[str]:
        return [f"{name} +{gain}" for name, gain in (self.improved or {}).items() if gain]


class Rewriting(Result, frozen=True, tag="rewriting"):
    """Psychostructure's work on another mind."""

    resisted: bool | None = None
    took_hold: bool | None = None


class Observation(Result, frozen=True, tag="observation"):
    reading: str | None = None

    in_headline = False


class Therapy(Result, frozen=True, tag="therapy"):
    change: int | None = None  # in SAN, all told

    in_headline = False


class Search(Result, frozen=True, tag="search"):
    """A long search InLink (S23)."""

    hours: int | None = None
    ends: str | None = None  # a game time, as REST writes it

    shown = {"pc": {"hours"}}

    def is_under_way(self, now: int) -> bool:
        return self.ends is not None and clock.to_date(now).isoformat() < self.ends


class SpellCost(Result, frozen=True, tag="spell-cost"):
    mp: int | None = None
    pow: int | None = None

    in_headline = False


class Study(Result, frozen=True, tag="study"):
    understood: bool | None = None

    in_headline = False


RESULTS = (
    Check, SanCheck, TraitTest, Rewriting, Mind, Discipline, SanLoss, SanGain, Harm, Attack, Counterattack, Healing,
    Improvement, Observation, Therapy, SpellCost, Study, Madness, Reaction, Search,
)  # fmt: skip
