"""A character's sanity over time, as the points of a chart."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.log import log_entries
from campaigns.log.movements import Ledger, ledgers, tracks
from campaigns.log.net_effects import SAN
from campaigns.log.periods import Period, period_at, periods
from campaigns.models import Change, Event, Seat
from campaigns.visibility.viewer import Viewer
from rules.core.results import find_or_blank
from rules.percentile.results import Mind
from sheets.fields import Json
from sheets.representation import game_time

LONGEST_COURSE = 1000
TREND = 12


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


def trend(viewer: Viewer, seat: Seat) -> list[int]:
    campaign = viewer.campaign
    if not (track := next(iter(tracks(campaign.world)), None)):
        return []
    path = "sanity/current" if track == SAN else "dot_sanity/temporary"
    numbers = Change.objects.filter(record=seat.pk, path=path).order_by("-event").values_list("event__seq", flat=True)
    first = next(iter(numbers[3 * TREND : 3 * TREND + 1]), 1)  # some of the latest changes may have been undone
    ledger = ledgers(campaign, [seat], first, campaign.seq)[seat.pk]
    return [ledger.first[track], *(each.after for each in ledger.movements[track])][-TREND - 1 :]


def outline(ledger: Ledger, track: str, among: list[Period]) -> list[Point]:
    """The figure after each recent movement. These values are no secret from anyone who may read the sheet."""
    latest = ledger.movements[track][-LONGEST_COURSE:]
    points = [
        Point(
            each.after, bool(each.broke), period_at(among, each.place), (each.place, each.day), each.event, each.clock
        )
        for each in latest
    ]
    return [Point(latest[0].before if latest else ledger.first[track]), *points]


def courses(viewer: Viewer, seat: Seat) -> dict[str, list[Point]]:
    """By track: the outline, with each point's cause, time and state of mind where the viewer may know them."""
    ledger, among = ledgers(viewer.campaign, [seat], 1, viewer.campaign.seq)[seat.pk], periods(viewer.campaign)
    outlines = {track: outline(ledger, track, among) for track in tracks(viewer.campaign.world)}
    events = Event.objects.filter(
        pk__in={point.event for points in outlines.values() for point in points if point.event}
    )
    entries = {entry.event.pk: entry for entry in log_entries.entries(viewer, list(events)) if entry.open}

    def explained(point: Point, track: str) -> Point:
        if not (entry := entries.get(point.event or 0)):
            return replace(point, clock=None)
        # A downtime's result has only the state in which it left the mind.
        state = (
            find_or_blank(entry.details.results_of(seat.pk), Mind).state
            if track == SAN and not point.moment[1]
            else None
        )
        return replace(point, state=state, cause=entry.cause(seat.pk) or entry.title)

    return {track: [explained(point, track) for point in points] for track, points in outlines.items()}
