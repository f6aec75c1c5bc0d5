"""Who may read a journal entry, and who may change it."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from rest_framework.exceptions import NotFound

from campaigns.journal import learning
from campaigns.journal.secret_passages import secrets_in
from campaigns.log.log_entries import LogEntry
from campaigns.models import Change, JournalEntry
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json

HEADER = ("title", "author", "by_keeper", "audience", "readers", "deleted")  # enough to name one, and for `may_read`
AT_ONCE = 200  # rows, so that a caller who wants a page of them reads little more


def may_edit(viewer: Viewer, entry: JournalEntry) -> bool:
    """What was written as a keeper stays with the keepers, if its author stops being one."""
    return viewer.is_keeper or (entry.author_id == viewer.member.pk and not entry.by_keeper)


def player_who_edits(viewer: Viewer, entry: JournalEntry) -> str | None:
    """The name of the player, other than the viewer, who gets this entry's secrets because it is their own."""
    author = viewer.roster.members[entry.author_id]
    theirs = author.active and not (author.is_keeper or entry.by_keeper)
    return author.name if theirs and author != viewer.member else None


def may_read(viewer: Viewer, entry: JournalEntry) -> bool:
    shared = entry.audience == JournalEntry.Audience.ALL or (
        entry.audience == JournalEntry.Audience.CHOSEN and viewer.member.pk in entry.readers
    )
    return not entry.deleted and (shared or may_edit(viewer, entry))


def text_for(viewer: Viewer, entry: JournalEntry) -> str:
    """Whoever may edit a text gets all of it, so that no save can erase what the writer did not see."""
    return entry.text if may_edit(viewer, entry) else entry.public_text


def pictures_for(viewer: Viewer, entry: JournalEntry) -> list[int]:
    """In the order that the numbers in `text_for` count them."""
    pictures: list[int] = entry.pictures if may_edit(viewer, entry) else entry.public_pictures
    return pictures


def lesson_for(viewer: Viewer, entry: JournalEntry) -> learning.Lesson | None:
    """How a mere reader came by an entry. None for its editors, who have known it since it was written."""
    return None if may_edit(viewer, entry) else learning.lesson_of(entry.learned, viewer.member.pk)


def is_finder(viewer: Viewer, entry: JournalEntry) -> bool:
    """A keeper gave them this clue, so they may show it to others."""
    lesson = lesson_for(viewer, entry) if entry.kind == JournalEntry.Kind.CLUE and may_read(viewer, entry) else None
    return lesson is not None and lesson["shown_by"] is None


def dated(viewer: Viewer, entry: JournalEntry) -> tuple[int, int]:
    """The number of the event, and the game time. A mere reader is not told when it was written."""
    lesson = lesson_for(viewer, entry)
    return (lesson["seq"], lesson["clock"]) if lesson else (entry.seq, entry.clock)


def readable(viewer: Viewer, entries: Iterable[JournalEntry]) -> list[JournalEntry]:
    return [entry for entry in entries if may_read(viewer, entry)]


def _headers(entries: QuerySet[JournalEntry], *more: str) -> Iterator[Any]:
    """With only the `HEADER` and these fields. They are named tuples, since thousands of models are slow to make."""
    fields = ("author_id" if name == "author" else name for name in HEADER)
    return entries.values_list("pk", *fields, *more, named=True).iterator(AT_ONCE)


def readable_headers(viewer: Viewer, entries: QuerySet[JournalEntry], *more: str) -> Iterator[JournalEntry]:
    return (entry for entry in _headers(entries, *more) if may_read(viewer, entry))


def restorable(viewer: Viewer, entries: QuerySet[JournalEntry]) -> list[JournalEntry]:
    """A player restores only what they deleted themselves."""
    deleted = [entry for entry in _headers(entries.filter(deleted=True)) if may_edit(viewer, entry)]
    if viewer.is_keeper or not deleted:
        return deleted
    flips = Change.objects.filter(kind=JournalEntry.KIND, record__in=[entry.pk for entry in deleted], path="deleted")
    latest = {flip.record: flip.event for flip in flips.select_related("event").order_by("event")}
    return [entry for entry in deleted if entry.pk in latest and LogEntry(viewer, latest[entry.pk]).by_this_player]


def find(viewer: Viewer, entry_id: int) -> JournalEntry:
    entry = viewer.campaign.journal.filter(pk=entry_id).first()
    if not entry or not may_read(viewer, entry):
        raise NotFound
    return entry


def secrets_json(viewer: Viewer, entry: JournalEntry) -> Json:
    if not may_edit(viewer, entry):
        return {}
    return {"public_text": entry.public_text, "secrets": secrets_in(entry.text)}


def filing(entry: JournalEntry) -> Json:
    """For its editors alone: a folder, a tag or an alias can give a secret away."""
    return {"folder": entry.folder, "tags": entry.tags, "aliases": entry.aliases}
