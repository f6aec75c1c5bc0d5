"""Limits on the size of an event's sheets, and of a campaign's. They are read whole, under SQLite's one write lock."""

from itertools import accumulate

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from rest_framework.exceptions import ValidationError

from campaigns.models import Campaign, Seat
from rules.core.sheet import Sheet
from sheets.models import stored_size

MOST_MB = 4  # a full sheet is 10 kB
MOST = MOST_MB * 10**6
TOO_LARGE = f"One action takes at most {MOST_MB} MB of sheets, and these are larger together."
CAMPAIGN_MB = 40
SMALL_SHEET = 20_000  # bytes; an edit of a smaller one is not worth the query that measures the campaign


def too_large(seats: QuerySet[Seat]) -> bool:
    """Whether the sheets together exceed the limit, measured in the database. A single sheet may be of any size."""
    sizes = seats.values_list(Length("character__sheet"), flat=True).iterator(10)
    return any(others and total > MOST for others, total in enumerate(accumulate(sizes)))


def most_copies(sheet: Sheet) -> int:
    return max(1, MOST // stored_size(sheet))


def require_room(campaign: Campaign, advice: str = "Shorten the longest.") -> None:
    """Deleted characters count, because putting the clock back reads their sheets too."""
    if campaign.seats.aggregate(size=Sum(Length("character__sheet"), default=0))["size"] > CAMPAIGN_MB * 10**6:
        raise ValidationError({"detail": [f"A campaign holds at most {CAMPAIGN_MB} MB of sheets. {advice}"]})


def check_growth(campaign: Campaign, seats: list[Seat], sheets_before: dict[int, Sheet]) -> None:
    """For an edit or an undo, once it is saved. A sheet can always be shortened."""
    sizes = {seat.pk: stored_size(seat.sheet) for seat in seats}
    if any(size > SMALL_SHEET and size > stored_size(sheets_before[pk]) for pk, size in sizes.items()):
        require_room(campaign)
