"""An entry as JSON, as far as one viewer may know it."""

from campaigns.journal import clues, entry_notes, links
from campaigns.journal.journal_access import dated, filing, is_finder, lesson_for, may_edit, pictures_for
from campaigns.models import JournalEntry
from campaigns.visibility.viewer import Viewer
from sheets.fields import Json
from sheets.representation import game_time


def entry_json(viewer: Viewer, entry: JournalEntry, leading: links.Targets) -> Json:
    seen = {
        "id": entry.pk,
        "campaign": entry.campaign_id,
        "title": entry.title,
        "kind": entry.kind,
        "text": links.text_as_read(viewer, entry, leading),
        "author": viewer.name_of(entry.author_id),
        "written": game_time(dated(viewer, entry)[1]),
        "pdf": f"/api/v1/journal/{entry.pk}/pdf/" if entry.pdf else None,
        "pictures": [f"/api/v1/journal/{entry.pk}/pictures/{picture}/" for picture in pictures_for(viewer, entry)],
    }
    if not may_edit(viewer, entry):
        return seen | {"learned": learned_json(viewer, entry)}  # a mere reader is not told who else can read it
    if viewer.is_keeper:
        seen["due"] = None if entry.due is None else game_time(entry.due)
    seen["found"] = [find.json() for find in clues.finds_of(viewer, entry)]
    return (
        seen
        | filing(entry)
        | {"audience": entry.audience, "readers": [viewer.name_of(reader) for reader in entry.readers]}
    )


def learned_json(viewer: Viewer, entry: JournalEntry) -> Json | None:
    if not (lesson := lesson_for(viewer, entry)):
        return None
    return {
        "clock": game_time(lesson["clock"]),
        "session": lesson["session"],
        "shown_by": viewer.name_of(lesson["shown_by"]),
        "may_show": is_finder(viewer, entry) and entry.audience != JournalEntry.Audience.ALL,
    }


def entries_json(viewer: Viewer, entries: list[JournalEntry]) -> list[Json]:
    """An editor gets a text as it was written, so only the others' links are looked up."""
    leading = links.targets(viewer, [entry for entry in entries if not may_edit(viewer, entry)])
    return [entry_json(viewer, entry, leading[entry.pk]) for entry in entries]


def linked_entries_json(viewer: Viewer, entries: list[JournalEntry]) -> list[Json]:
    leading, mentions = links.targets(viewer, entries), links.backlinks_json(viewer, entries)
    return [
        entry_json(viewer, entry, leading[entry.pk])
        | {"links": links.as_json(leading[entry.pk].values()), "backlinks": mentions.get(entry.pk, [])}
        for entry in entries
    ]


def linked_entry_json(viewer: Viewer, entry: JournalEntry) -> Json:
    leading = links.targets_of(viewer, entry)
    return entry_json(viewer, entry, leading) | {
        "links": links.as_json(leading.values()),
        "backlinks": links.as_json(links.backlinks(viewer, entry)),
        "notes": entry_notes.notes_json(viewer, entry),
        **({"clues": [clue.json() for clue in clues.leading_to(viewer, entry)]} if viewer.is_keeper else {}),
    }
