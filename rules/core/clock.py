"""Game time, in seconds from the start of 1970. It has no zone, and moves only when the keeper moves it."""

from datetime import datetime, timedelta
from functools import lru_cache

from rules.core.refusal import Refusal

ROUND = 12
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
UNITS = {"rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY, "weeks": WEEK, "months": MONTH}

MORNING = 8 * HOUR
EPOCH = datetime(1970, 1, 1)


def from_date(date: datetime) -> int:
    return (date - EPOCH) // timedelta(seconds=1)


FIRST, LAST = from_date(datetime.min), from_date(datetime.max)


def to_date(time: int) -> datetime:
    return EPOCH + timedelta(seconds=max(FIRST, min(time, LAST)))


def later(time: int, seconds: int) -> int:
    if time + seconds > LAST:
        raise Refusal("The calendar ends with the year 9999.")
    return time + seconds


def until_morning(time: int) -> int:
    return (MORNING - time) % DAY or DAY


@lru_cache(maxsize=256)  # a page's log has the same few times again and again
def written(time: int) -> str:
    date = to_date(time)
    return f"{date.day} {date:%b} {date.year} · {date:%H:%M}"


def counted(number: int, units: str) -> str:
    return f"{number} {units.removesuffix('s') if number == 1 else units}"


def span(seconds: int) -> str:
    """A length of time in the largest unit that says it well, rounded up: `9 rounds`, `3 hours`, `45 days`."""
    for units in ("months", "days", "hours", "minutes"):
        size = UNITS[units]
        if seconds >= 3 * size or (seconds >= size and seconds % size == 0):
            return counted(-(-seconds // size), units)
    return counted(-(-seconds // ROUND), "rounds")
