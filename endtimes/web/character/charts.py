"""Laying out sanity charts. `history/chart.html` draws them as SVG."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from campaigns.log.net_effects import SAN
from campaigns.log.periods import Period
from campaigns.log.sanity_history import Point

WIDTH, HEIGHT = 600, 220
LETTER, LINE = 10, 20  # a letter's width and a line's height on a phone, where text is largest
MOST_SESSIONS = 50  # in a recap's chart, where more could not be told apart
LONGEST_LABEL = 18
FEW_POINTS = 8  # with this many points or more, only mental breaks are labelled


class Mark(NamedTuple):
    x: float
    y: float
    point: Point


class Label(NamedTuple):
    """`x` is its middle."""

    x: float
    y: float
    text: str

    def overlaps(self, other: "Label") -> bool:
        return abs(self.y - other.y) < LINE and abs(self.x - other.x) < LETTER * (len(self.text + other.text) + 1) / 2


@dataclass(frozen=True)
class Chart:
    top: int
    lines: dict[tuple[int, str], list[Mark]]  # by id and name
    periods: dict[Period, float]  # where each begins
    width: int = WIDTH
    height: int = HEIGHT

    @property
    def grid(self) -> dict[int, float]:
        return {value: _y(value, self.top) for value in range(0, self.top + 1, self.top // 5)}

    @property
    def band(self) -> float:
        return round(WIDTH / max(1, len(self.periods)), 1)

    @property
    def period_labels(self) -> list[Label]:
        """Where there is no room for words, a session has its number and downtime only its shading."""
        roomy = self.band > LETTER * len("Session 10")
        return _apart(
            Label(round(x + self.band / 2, 1), HEIGHT + 18, period.name if roomy else str(period.session))
            for period, x in self.periods.items()
            if roomy or not period.downtime
        )

    def causes(self, marks: list[Mark]) -> list[Label]:
        """Labels for the causes of changes: one per event where it fits, breaks first. The page's table lists all."""
        firsts = [
            mark for before, mark in pairwise(marks) if mark.point.event != before.point.event or mark.point.broke
        ]
        wanted = [mark for mark in firsts if mark.point.cause and (mark.point.broke or len(marks) < FEW_POINTS)]
        return _apart(map(_cause, sorted(wanted, key=lambda mark: not mark.point.broke)))

    def path(self, marks: list[Mark]) -> str:
        return f"M0 {marks[0].y}" + "".join(f"H{mark.x}V{mark.y}" for mark in marks[1:]) + f"H{WIDTH}"


def _cause(mark: Mark) -> Label:
    cause = mark.point.cause
    text = cause if len(cause) <= LONGEST_LABEL else cause[: LONGEST_LABEL - 1].rstrip() + "…"
    half = LETTER * len(text) / 2
    return Label(max(half, min(mark.x, WIDTH - half)), mark.y + (22 if mark.y + 22 < HEIGHT else -10), text)


def _apart(labels: Iterable[Label]) -> list[Label]:
    kept: list[Label] = []
    for label in labels:
        if not any(map(label.overlaps, reversed(kept))):
            kept.append(label)
    return kept


def _y(value: int, top: int) -> float:
    return round(HEIGHT * (1 - value / top), 1)


def of_party(courses: dict[tuple[int, str], list[Point]], track: str) -> Chart:
    """Each session or downtime has the same width, and its moments are spread evenly across it."""
    top = 100 if track == SAN else 10
    moments = {point.moment: point.period for points in courses.values() for point in points}
    runs = [(period, list(run)) for period, run in groupby(sorted(moments), moments.get) if period]
    band = WIDTH / max(1, len(runs))
    places = {
        moment: round(band * (number + index / (len(run) + 1)), 1)
        for number, (_, run) in enumerate(runs)
        for index, moment in enumerate(run, 1)
    }
    heights = {value: _y(value, top) for value in {point.value for points in courses.values() for point in points}}
    lines = {
        name: [Mark(places.get(point.moment, 0), heights[point.value], point) for point in points]
        for name, points in courses.items()
    }
    return Chart(top, lines, {period: round(band * number, 1) for number, (period, _) in enumerate(runs)})


def sparkline(values: list[int]) -> str:
    """The points of a polyline in a box of 100 by 28."""
    if not values:  # the ruleset has no sanity track
        return ""
    values = values * 2 if len(values) == 1 else values
    high, span = max(values), max(max(values) - min(values), 10)
    return " ".join(
        f"{2 + 96 * n / (len(values) - 1):.0f},{3 + 22 * (high - v) / span:.0f}" for n, v in enumerate(values)
    )
