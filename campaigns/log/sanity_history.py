"""A character's sanity over time, as the points of a chart."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.log import event_rows
from campaigns.log.movements import Ledger, ledgers, tracks
from campaigns.log.net_effects import SAN
from campaigns.log.periods import Period, period_at, periods
from campaigns.models import Campaign, Change, Seat
from campaigns.visibility.viewer import Viewer
from rules.core.results import find_or_blank
from rules.percentile.results import Mind
from sheets.fields import Json
from sheets.representation import game_time

LONGEST_COURSE = 1000
TREND = 12
SPARE = 24  # changes, since some of the latest may have been undone


class Point(Struct, frozen=True):
    """The first point of a chart has only its value."""

    value: int
    broke: bool = False
    period: Period | None = None
    moment: tuple[int, int] = (0, 0)  # its place in the log, and its day if that is a downtime
    event: int | None = None
    clock: int | None = None
    cause: str = ""
    state: str | None = None

    def json(self) -> Json:
        return {
            "value": self.value,
            "state": self.state,
            "cause": self.cause,
            "broke": self.broke,
            "session": self.period and self.period.session,
            "downtime": bool(self.period and self.period.downtime),
            "clock": None if self.clock is None else game_time(self.clock),
            "event": self.event,
        }


def _changed_at(seat: Seat, figure: str, back: int) -> int:
    """The number of the event that changed a figure so many changes ago, or else 1."""
    path = "sanity/current" if figure == SAN else "dot_sanity/temporary"
    numbers = Change.objects.filter(record=seat.pk, path=path).order_by("-event").values_list("event__seq", flat=True)
    return next(iter(numbers[back : back + 1]), 1)


def _latest(campaign: Campaign, seat: Seat, figures: list[str], count: int) -> Ledger:
    """A ledger that reaches back for `count` movements of each figure, or to the start if there are not so many."""
    reach = count + SPARE
    while True:
        first = min((_changed_at(seat, figure, reach) for figure in figures), default=1)
        ledger = ledgers(campaign, [seat], first, campaign.seq)[seat.pk]
        if first <= max(1, ledger.since) or all(len(ledger.movements[figure]) >= count for figure in figures):
            return ledger
        reach *= 10


def trend(viewer: Viewer, seat: Seat) -> list[int]:
    if not (track := next(iter(tracks(viewer.campaign.world)), None)):
        return []
    ledger = _latest(viewer.campaign, seat, [track], TREND)
    return [ledger.first[track], *(each.after for each in ledger.movements[track])][-TREND - 1 :]


def outline(ledger: Ledger, track: str, among: list[Period]) -> list[Point]:
    """The figure after each recent movement. These values are no secret from anyone who may read the sheet."""
    latest = ledger.movements[track][-LONGEST_COURSE:]
    points = [
        Point(
            each.after,
            bool(each.broke),
            period_at(among, each.place),
            (each.place, each.day),
            each.event.pk,
            each.clock,
        )
        for each in latest
    ]
    return [Point(latest[0].before if latest else ledger.first[track]), *points]


def courses(viewer: Viewer, seat: Seat) -> dict[str, list[Point]]:
    """By track: the outline, with each point's cause, time and state of mind where the viewer may know them."""
    charted, among = tracks(viewer.campaign.world), periods(viewer.campaign)
    ledger = _latest(viewer.campaign, seat, charted, LONGEST_COURSE)
    outlines = {track: outline(ledger, track, among) for track in charted}
    events = [each.event for track in outlines for each in ledger.movements[track][-LONGEST_COURSE:]]
    entries = event_rows.open_entries(viewer, events)

    def explained(point: Point, track: str) -> Point:
        if not (entry := entries.get(point.event or 0)):
            return replace(point, clock=None)
        # A downtime's result has only the state in which it left the mind.
        state = (
            find_or_blank(entry.details.results_of(seat.pk), Mind).state
            if track == SAN and not point.moment[1]
            else None
        )
        return replace(point, state=state, cause=entry.cause(seat.pk) or entry.label or entry.title)

    return {track: [explained(point, track) for point in points] for track, points in outlines.items()}
