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
PAGE = 120  # changes
TREND = 12
SPARE = 12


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


def _reaching_back(seat: Seat, track: str, changes: int, last: int | None = None) -> int:
    """The number of the event that is so many changes of the figure before the `last`, or else 1."""
    path = "sanity/current" if track == SAN else "dot_sanity/temporary"
    found = Change.objects.filter(record=seat.pk, path=path, **({"event__seq__lte": last} if last else {}))
    return next(iter(found.order_by("-event").values_list("event__seq", flat=True)[changes : changes + 1]), 1)


def _far_enough(seat: Seat, track: str, count: int) -> int:
    """The number of an event since which the figure has probably moved `count` times. Some changes were undone."""
    return _reaching_back(seat, track, 2 * count + SPARE)


def trend(viewer: Viewer, seat: Seat) -> list[int]:
    campaign = viewer.campaign
    if not (track := next(iter(tracks(campaign.world)), None)):
        return []
    ledger = ledgers(campaign, [seat], _far_enough(seat, track, TREND), campaign.seq)[seat.pk]
    return [ledger.first[track], *(each.after for each in ledger.movements[track])][-TREND - 1 :]


def _long_enough(campaign: Campaign, seat: Seat, charted: list[str]) -> Ledger:
    first = min((_far_enough(seat, track, LONGEST_COURSE) for track in charted), default=1)
    ledger = ledgers(campaign, [seat], first, campaign.seq)[seat.pk]
    if first > 1 and any(len(ledger.movements[track]) < LONGEST_COURSE for track in charted):
        return ledgers(campaign, [seat], 1, campaign.seq)[seat.pk]
    return ledger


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
    return _explained(viewer, seat, _long_enough(viewer.campaign, seat, tracks(viewer.campaign.world)))


def stretch(viewer: Viewer, seat: Seat, last: int) -> tuple[int, dict[str, list[Point]]]:
    """A page of the courses, up to the event numbered `last`. With it comes the `last` of the page before, or 0."""
    campaign = viewer.campaign
    reaches = (_reaching_back(seat, track, PAGE, last) for track in tracks(campaign.world))
    earlier = max((seq for seq in reaches if seq > 1), default=0)
    return earlier, _explained(viewer, seat, ledgers(campaign, [seat], earlier + 1, last)[seat.pk])


def _explained(viewer: Viewer, seat: Seat, ledger: Ledger) -> dict[str, list[Point]]:
    """By track: the outline, with each point's cause, time and state of mind where the viewer may know them."""
    charted, among = tracks(viewer.campaign.world), periods(viewer.campaign)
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
