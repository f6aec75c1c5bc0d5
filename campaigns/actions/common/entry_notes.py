"""Notes on a journal entry, which any of its readers may add."""

from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from campaigns.actions.common import journal
from campaigns.actions.fields import Reference
from campaigns.engine.action import Inputs
from campaigns.engine.action_parts import InLog
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Unchanged
from campaigns.journal import entry_notes, journal_access
from campaigns.journal.entry_notes import LONGEST_NOTE, MOST_NOTES, Note
from campaigns.models import JournalEntry
from rules.core.refusal import Refusal
from sheets.fields import number


class ReadableEntryField(Reference):
    def find(self, context: ActionContext, number: int) -> JournalEntry | None:
        entry = context.campaign.journal.filter(pk=number).first()
        return entry if entry and journal_access.may_read(context.viewer, entry) else None


class AddNoteInputs(Inputs):
    entry = ReadableEntryField(style=styled(hidden=True))
    text = serializers.CharField(max_length=LONGEST_NOTE, help_text="Markdown.")


class RemoveNoteInputs(Inputs):
    entry = ReadableEntryField(style=styled(hidden=True))
    note = number(1, 2**30, required=True, help_text="The `id` of one of its `notes`.", style=styled(hidden=True))


class EditNoteInputs(AddNoteInputs, RemoveNoteInputs):
    pass


def _save(context: ActionContext, entry: JournalEntry, number: int, note: Note | None, told: str) -> None:
    notes = entry.notes | {str(number): note}
    context.set(entry, notes={key: each for key, each in notes.items() if each})
    context.play.announce(f"journal.{told}", title=entry.title)
    context.play.result.update(entry=entry.pk, note=number)


def _own(context: ActionContext, entry: JournalEntry, number: int) -> Note:
    note: Note | None = entry.notes.get(str(number))
    if not note:
        raise Refusal("That note is no longer there.")
    if not entry_notes.may_change(context.viewer, note):
        raise PermissionDenied(context.campaign.worded("Only its writer or a keeper may change a note."))
    return note


def add(context: ActionContext, *, entry: JournalEntry, text: str) -> None:
    if len(entry.notes) >= MOST_NOTES:
        raise Refusal(f"An entry holds at most {MOST_NOTES} notes. Add this to one of them.", "text")
    writer, campaign = context.viewer.member, context.campaign
    note = Note(author=writer.pk, by_keeper=writer.is_keeper, clock=campaign.clock, text=text)
    _save(context, entry, campaign.seq + 1, note, "note_added")


def edit(context: ActionContext, *, entry: JournalEntry, note: int, text: str) -> None:
    if (old := _own(context, entry, note))["text"] == text:
        raise Unchanged
    _save(context, entry, note, old | {"text": text}, "note_changed")


def remove(context: ActionContext, *, entry: JournalEntry, note: int) -> None:
    _own(context, entry, note)
    _save(context, entry, note, None, "note_removed")


ADD_NOTE = journal.journal_edit(
    "add-note",
    "Add a note",
    add,
    AddNoteInputs,
    log=InLog("journal"),
    says="You write under this entry.",
    help="All who read the entry see it, signed.",
)
EDIT_NOTE = journal.journal_edit(
    "edit-note",
    "Change a note",
    edit,
    EditNoteInputs,
    log=InLog("journal"),
    says="You change a note under this entry.",
    help="Its writer gets all of it, even a secret passage.",
)
REMOVE_NOTE = journal.journal_edit(
    "remove-note",
    "Remove a note",
    remove,
    RemoveNoteInputs,
    log=InLog("journal"),
    says="You take a note from under this entry.",
    help="The log can undo this.",
)
