"""Clearing away an import that was refused or killed. It runs in short transactions, and can be resumed."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.models import Campaign, Change, Event, GameSession, Import, JournalEntry, Member, Request
from sheets.models import Character, Picture

SMALL_ROWS, LARGE_ROWS, PICTURES = 500, 50, 5  # in one step


def clear(imports: QuerySet[Import]) -> None:
    for unfinished in list(imports.values_list("pk", flat=True)):
        if imports.filter(pk=unfinished).update(abandoned=True):  # no match if the import has finished meanwhile
            _clear(Import.objects.get(pk=unfinished))


def _clear(unfinished: Import) -> None:
    """Delete each row before the rows that its foreign keys point to."""
    campaign = unfinished.campaign_id
    for events in _batches(Event.objects.filter(campaign=campaign).order_by("-seq"), LARGE_ROWS):
        _delete(Change.objects.filter(event__in=events), SMALL_ROWS)
        _delete(Event.others.through.objects.filter(event__in=events), SMALL_ROWS)
        Event.objects.filter(pk__in=events).only("pk").delete()
    _delete(unfinished.campaign.imported_files.all(), SMALL_ROWS)
    _delete(unfinished.campaign.pdf_pieces.all(), PICTURES)
    for model in Request, JournalEntry, GameSession:
        _delete(model.objects.filter(campaign=campaign), LARGE_ROWS)
    _delete(Character.objects.filter(seat__campaign=campaign), LARGE_ROWS)
    _delete(Member.objects.filter(campaign=campaign), LARGE_ROWS)
    for start in range(0, len(unfinished.pictures), PICTURES):
        Picture.objects.filter(pk__in=unfinished.pictures[start : start + PICTURES]).only("pk").delete()
    Campaign.objects.filter(pk=campaign).delete()


def _batches(rows: QuerySet, size: int) -> Iterator[list[int]]:
    """Yield the first `size` ids until no rows are left. The caller must delete each batch."""
    while ids := list(rows.values_list("pk", flat=True)[:size]):
        yield ids


def _delete(rows: QuerySet, size: int) -> None:
    for ids in _batches(rows, size):
        rows.model.objects.filter(pk__in=ids).only("pk").delete()
