"""Writing in the journal, and sharing it. Who reads an entry is the entry's business, so these events are private."""

from functools import partial
from typing import IO, Any

from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from campaigns import journal, markdown
from campaigns.action import Action, Inputs, Who
from campaigns.actions.fields import Reference
from campaigns.errors import Unchanged
from campaigns.models import Event, Note
from campaigns.turn import Turn
from campaigns.viewer import Viewer
from rules.refusal import Refusal
from sheets.fields import choice, number, prose, short_name
from sheets.models import Picture

MOST_PICTURES = 20
journal_action = partial(Action, on_character=False, who=Who.MEMBER, audience=Event.Audience.PRIVATE, rolls=False)


class NoteField(Reference):
    """An entry that the sender may change."""

    def __init__(self, *, deleted: bool = False) -> None:
        super().__init__(style={"hidden": True})
        self.deleted = deleted

    def find(self, turn: Turn, number: int) -> Note | None:
        note = turn.campaign.notes.filter(pk=number, deleted=self.deleted).first()
        if note and journal.may_edit(turn.viewer, note):
            if note.deleted and not journal.restorable(turn.viewer, [note]):
                raise PermissionDenied(turn.campaign.worded("A keeper deleted this, so only a keeper may restore it."))
            return note
        if note and journal.may_read(turn.viewer, note):
            raise PermissionDenied(turn.campaign.worded("Only its author or a keeper may change an entry."))
        return None


def _tell(turn: Turn, note: Note, key: str) -> None:
    turn.play.announce(f"journal.{key}", title=turn.draft(note).after["title"])
    turn.play.result["entry"] = note.pk


class WriteInputs(Inputs):
    title = short_name(required=True)
    text = prose(help_text="Markdown.", style={"hidden": True})


def write(turn: Turn, *, title: str, text: str = "") -> None:
    author = turn.viewer.member
    note = turn.campaign.notes.create(
        author=author, by_keeper=author.is_keeper, title=title, text=text, clock=turn.campaign.clock
    )
    turn.set(note, deleted=False)
    _tell(turn, note, "written")


class NoteInputs(Inputs):
    entry = NoteField()


class EditInputs(NoteInputs):
    title = short_name()
    text = prose(help_text="Markdown.")


def edit(turn: Turn, *, entry: Note, **fields: str) -> None:
    if all(getattr(entry, key) == value for key, value in fields.items()):
        raise Unchanged
    turn.set(entry, **fields)
    _tell(turn, entry, "edited")


def players(viewer: Viewer, *_: Any) -> dict[str, str]:
    members = viewer.roster.members.values()
    return {each.name: each.name for each in members if each.active and not each.is_keeper and each != viewer.member}


class ShareInputs(NoteInputs):
    audience = choice(
        {"all": "Everyone", "chosen": "Chosen", "keepers": "No one"}, required=True, label="Players who read it"
    )
    readers = serializers.ListField(
        child=serializers.CharField(), required=False, max_length=100, label="Who reads it", style={"offer": players}
    )


def share(turn: Turn, *, entry: Note, audience: str, readers: list[str] | None = None) -> None:
    chosen = sorted({turn.viewer.roster.member_called(name, "readers").pk for name in readers or []})
    if audience == Note.Audience.CHOSEN and not chosen:
        raise Refusal("Choose who reads it.", "readers")
    if audience == Note.Audience.ALL and chosen:
        raise Refusal("Share it with everyone, or name its readers, but not both.", "readers")
    turn.set(entry, audience=audience, readers=chosen if audience == Note.Audience.CHOSEN else [])
    _tell(turn, entry, "withdrawn" if audience == Note.Audience.KEEPERS else "shared")
    if audience == Note.Audience.ALL and not turn.play.secret:
        turn.audience = Event.Audience.PUBLIC
    elif audience == Note.Audience.CHOSEN:
        turn.readers = chosen


class PictureInputs(NoteInputs):
    file = serializers.FileField()


def add_picture(turn: Turn, *, entry: Note, file: IO[bytes]) -> None:
    """`file` has been through `illustration_from` already: that is too slow to do under the lock."""
    if len(entry.pictures) == MOST_PICTURES:
        raise Refusal(f"An entry holds at most {MOST_PICTURES} pictures.", "file")
    turn.set(entry, pictures=[*entry.pictures, Picture.objects.create(content=file.read()).pk])
    _tell(turn, entry, "edited")


class PictureNumberInputs(NoteInputs):
    picture = number(1, MOST_PICTURES, required=True, help_text="Its place among the entry's pictures, from 1.")


def remove_picture(turn: Turn, *, entry: Note, picture: int) -> None:
    if picture > len(entry.pictures):
        raise Refusal("The entry has no such picture.", "picture")
    others = entry.pictures[: picture - 1] + entry.pictures[picture:]
    turn.set(entry, pictures=others, text=markdown.renumbered(entry.text, entry.pictures, others))
    _tell(turn, entry, "edited")


class DeletedNoteInputs(Inputs):
    entry = NoteField(deleted=True)


def flip(turn: Turn, *, entry: Note) -> None:
    turn.set(entry, deleted=not entry.deleted)
    _tell(turn, entry, "restored" if entry.deleted else "deleted")


own = partial(journal_action, by_hand=True)
WRITE = own("write-entry", "New entry", write, WriteInputs, help="No other player reads it until you share it.")
EDIT = own("edit-entry", "Journal", edit, EditInputs, help="Change an entry's title or text.")
SHARE = journal_action("share-entry", "Share", share, ShareInputs, help="It appears on their screens at once.")
ADD_PICTURE = own("add-picture", "Journal", add_picture, PictureInputs, routed=False)
REMOVE_PICTURE = own("remove-picture", "Journal", remove_picture, PictureNumberInputs, help="Take a picture out.")
DELETE = own("delete-entry", "Journal", flip, NoteInputs, help="It can be restored.")
RESTORE = own("restore-entry", "Journal", flip, DeletedNoteInputs, help="Bring a deleted entry back.")
