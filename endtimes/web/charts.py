"""Laying out sanity charts. `history/chart.html` draws them as SVG."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from campaigns.history import Point

WIDTH, HEIGHT = 600, 220


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    point: Point


@dataclass(frozen=True)
class Chart:
    top: int
    lines: dict[tuple[int, str], list[Mark]]  # by id and name
    sessions: dict[int, float]  # where each begins
    width: int = WIDTH
    height: int = HEIGHT

    @property
    def grid(self) -> dict[int, float]:
        return {value: _y(value, self.top) for value in range(0, self.top + 1, self.top // 5)}

    def path(self, marks: list[Mark]) -> str:
        return f"M0 {marks[0].y}" + "".join(f"H{mark.x}V{mark.y}" for mark in marks[1:]) + f"H{WIDTH}"


def _y(value: int, top: int) -> float:
    return round(HEIGHT * (1 - value / top), 1)


def of_party(courses: dict[tuple[int, str], list[Point]], track: str) -> Chart:
    """Each game session has the same width, and its events are spread evenly across it."""
    top = 10 if track == "T.S." else 100
    events = sorted({(point.session or 0, point.event) for points in courses.values() for point in points[1:]})
    by_session = {session: [event for _, event in run] for session, run in groupby(events, itemgetter(0))}
    band = WIDTH / max(1, len(by_session))
    starts = {session: round(index * band, 1) for index, session in enumerate(by_session)}
    places = {
        event: round(starts[session] + band * index / (len(run) + 1), 1)
        for session, run in by_session.items()
        for index, event in enumerate(run, 1)
    }
    lines = {
        name: [Mark(places.get(point.event, 0), _y(point.value, top), point) for point in points]
        for name, points in courses.items()
    }
    return Chart(top, lines, starts)


def sparkline(values: list[int]) -> str:
    """The points of a polyline in a box of 100 by 28."""
    values = values * 2 if len(values) == 1 else values
    high, span = max(values), max(max(values) - min(values), 10)
    return " ".join(
        f"{2 + 96 * n / (len(values) - 1):.0f},{3 + 22 * (high - v) / span:.0f}" for n, v in enumerate(values)
    )
