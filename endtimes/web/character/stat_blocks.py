"""A character's figures in brief, as `profile/figures.html` draws them. A ruleset's `stat_block` fills one in."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from endtimes.web.display import Choice, Figure


class Stat(NamedTuple):
    """A figure, and what a tap on it does."""

    tap: Choice
    figure: int | str = ""


class Group(NamedTuple):
    title: str
    layout: Literal["tiles", "rows", "chips"]
    stats: list[Stat]


@dataclass(frozen=True)
class StatBlock:
    """It leaves out what a new sheet starts with, since nobody chose those figures."""

    vitals: list[Figure] = field(default_factory=list)
    about: str = ""
    harm: Choice | None = None
    groups: list[Group] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.vitals or any(group.stats for group in self.groups))
