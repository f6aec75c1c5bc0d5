"""What a rule reports of a character, as typed values. Each ruleset defines its own, and lists them on its object."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal, Self, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from rules.core.world import World

Whose = Literal["pc", "npc", "hidden"]


class Result(msgspec.Struct, frozen=True, omit_defaults=True, tag=True):
    """One thing that happened to a character. It is stored under its `tag`, which also names its template.

    Every field defaults to None, which means that it did not come up, or that the reader may not know it.
    """

    # The fields that the table sees, when the character is someone else's. The rest are for its player and the keepers.
    shown: ClassVar[Mapping[Whose, set[str]]] = {}
    rulings: ClassVar[tuple[str, ...]] = ()  # the fields that a keeper can overrule
    in_headline: ClassVar[bool] = True  # if not, the steps say it all, and it has no template

    def json(self) -> dict[str, Any]:
        """As REST gives it."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        del fields["type"]
        return fields

    def completed_by(self, later: Self) -> Self:
        return replace(self, **{key: value for key, value in asdict(later).items() if value is not None})

    def as_seen(self, whose: Whose) -> Self | None:
        if not (fields := self.shown.get(whose)):
            return None
        seen = type(self)(**{key: getattr(self, key) for key in fields})
        return seen if seen.json() else None

    @property
    def overrulable(self) -> list[str]:
        return [key for key in self.rulings if getattr(self, key) is not None]

    def heading(self, beside: Sequence["Result"]) -> str | None:
        """What the line says was rolled for, given the character's other results."""
        return None

    @property
    def die(self) -> int | None:
        """The one die that heads it."""
        return None

    @property
    def tone(self) -> str | None:
        """What colours its line in the log."""
        return None

    @property
    def grave(self) -> bool:
        """Whether its line tells a story, so that the log folds the arithmetic away."""
        return False

    def odds(self, world: World) -> dict[str, Fraction] | None:
        """Of each way that it could go, from what was reported before the first die."""
        return None


class Attempt(Result, frozen=True):
    """The roll that an action is about. It leads its character's line."""

    def for_recap(self) -> Self | None:
        """Just how well it went, if it can count among a session's best and worst. Its `outcome` ranks it."""
        return None


class Overruled(Result, frozen=True, tag="overruled"):
    """The keeper's word in place of the dice, by the field that it replaced."""

    overruled: dict[str, Any] | None = None

    in_headline = False


R = TypeVar("R", bound=Result)


def find(results: Iterable[Result], kind: type[R]) -> R | None:
    for result in results:
        if isinstance(result, kind):
            return result
    return None


def find_or_blank(results: Iterable[Result], kind: type[R]) -> R:
    """If there is none, one whose fields are all None."""
    return find(results, kind) or kind()


def rulings_in(results: Iterable[Result]) -> dict[str, Any]:
    return find_or_blank(results, Overruled).overruled or {}


def as_json(results: Iterable[Result]) -> dict[str, Any]:
    """REST gives all of a character's results as one object."""
    merged: dict[str, Any] = {}
    for result in results:
        merged |= result.json()
    return merged
