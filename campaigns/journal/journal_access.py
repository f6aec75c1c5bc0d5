"""Who may read a journal entry, and who may change it."""

from collections.abc import Iterable

from rest_framework.exceptions import NotFound

from campaigns.log.log_entries import Entry
from campaigns.models import Change, Note
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json
from sheets.representation import game_time


def may_edit(viewer: Viewer, note: Note) -> bool:
    """What was written as a keeper stays with the keepers, if its author stops being one."""
    return viewer.is_keeper or (note.author_id == viewer.member.pk and not note.by_keeper)


def may_read(viewer: Viewer, note: Note) -> bool:
    shared = note.audience == Note.Audience.ALL or (
        note.audience == Note.Audience.CHOSEN and viewer.member.pk in note.readers
    )
    return not note.deleted and (shared or may_edit(viewer, note))


def readable(viewer: Viewer, notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if may_read(viewer, note)]


def restorable(viewer: Viewer, notes: Iterable[Note]) -> list[Note]:
    """A player restores only what they deleted themselves."""
    deleted = [note for note in notes if note.deleted and may_edit(viewer, note)]
    if viewer.is_keeper or not deleted:
        return deleted
    flips = Change.objects.filter(kind=Note.KIND, record__in=[note.pk for note in deleted], path="deleted")
    latest = {flip.record: flip.event for flip in flips.select_related("event").order_by("event")}
    return [note for note in deleted if note.pk in latest and Entry(viewer, latest[note.pk]).by_this_player]


def find(viewer: Viewer, note_id: int) -> Note:
    note = viewer.campaign.notes.filter(pk=note_id).first()
    if not note or not may_read(viewer, note):
        raise NotFound
    return note


def note_json(viewer: Viewer, note: Note) -> Json:
    seen = {
        "id": note.pk,
        "campaign": note.campaign_id,
        "title": note.title,
        "text": note.text,
        "author": viewer.name_of(note.author_id),
        "written": game_time(note.clock),
        "pictures": [f"/api/v1/journal/{note.pk}/pictures/{picture}/" for picture in note.pictures],
    }
    if not may_edit(viewer, note):
        return seen  # a mere reader is not told who else can read it
    return seen | {"audience": note.audience, "readers": [viewer.name_of(reader) for reader in note.readers]}
