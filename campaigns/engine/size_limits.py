"""A limit on the total size of one event's sheets. They are read and written whole, under SQLite's one write lock."""

from itertools import accumulate

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import Length

from campaigns.models import Seat
from rules.core.sheet import Sheet

MOST_MB = 4  # a full sheet is 10 kB
MOST = MOST_MB * 10**6
TOO_LARGE = f"One action takes at most {MOST_MB} MB of sheets, and these are larger together."


def too_large(seats: QuerySet[Seat]) -> bool:
    """Whether the sheets together exceed the limit, measured in the database. A single sheet may be of any size."""
    sizes = seats.values_list(Length("character__sheet"), flat=True).iterator(10)
    return any(others and total > MOST for others, total in enumerate(accumulate(sizes)))


def most_copies(sheet: Sheet) -> int:
    return max(1, MOST // len(msgspec.json.encode(sheet)))
