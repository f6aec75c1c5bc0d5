"""The notes that an entry's readers add to it. Each is signed, and all its readers see it."""

from typing import TypedDict

from campaigns.journal.prose import without_secrets
from campaigns.models import JournalEntry
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json
from sheets.representation import game_time

MOST_NOTES = 100
LONGEST_NOTE = 2000


class Note(TypedDict):
    author: int
    by_keeper: bool
    clock: int
    text: str


def may_change(viewer: Viewer, note: Note) -> bool:
    return viewer.is_keeper or (note["author"] == viewer.member.pk and not note["by_keeper"])


def notes_for(viewer: Viewer, entry: JournalEntry) -> dict[int, Note]:
    """Oldest first. A note's secret passages are for those who may change it, and so is a note that is all secret."""
    notes: dict[int, Note] = dict(sorted((int(key), note) for key, note in entry.notes.items()))
    read: dict[int, Note] = {
        number: note if may_change(viewer, note) else note | {"text": without_secrets(note["text"])}
        for number, note in notes.items()
    }
    return {number: note for number, note in read.items() if note["text"].strip()}


def notes_json(viewer: Viewer, entry: JournalEntry) -> list[Json]:
    return [
        {
            "id": number,
            "author": viewer.name_of(note["author"]),
            "written": game_time(note["clock"]),
            "text": note["text"],
            "editable": may_change(viewer, note),
        }
        for number, note in notes_for(viewer, entry).items()
    ]
