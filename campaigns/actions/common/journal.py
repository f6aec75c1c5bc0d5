"""Writing in the journal, and sharing it. An entry has its own list of readers, so these events are private."""

from datetime import datetime
from functools import partial
from typing import IO, Any

from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from campaigns.actions.common.settings import GameTimeField
from campaigns.actions.fields import KEEPERS, RARE, Reference
from campaigns.engine.action import Action, Inputs, Who
from campaigns.engine.action_parts import NO_ROLL, InLog, OnPage
from campaigns.engine.context import ActionContext
from campaigns.engine.style import styled
from campaigns.errors import Unchanged
from campaigns.journal import journal_access, markdown, readership
from campaigns.journal.due import tell_keepers
from campaigns.journal.secret_passages import has_secrets
from campaigns.models import Event, JournalEntry
from campaigns.visibility.viewer import Viewer
from rules.core import clock
from rules.core.refusal import Refusal
from sheets.fields import choice, flag, line, number, prose, short_name
from sheets.models import Picture

MOST_PICTURES = len(markdown.PLACES)
MOST_TAGS = MOST_ALIASES = 50
journal_action = partial(Action, on_character=False, who=Who.MEMBER, audience=Event.Audience.PRIVATE, roll=NO_ROLL)


class EntryField(Reference):
    """An entry that the sender may change."""

    def __init__(self, *, deleted: bool = False) -> None:
        super().__init__(style=styled(hidden=True))
        self.deleted = deleted

    def find(self, context: ActionContext, number: int) -> JournalEntry | None:
        found = context.campaign.journal.filter(pk=number, deleted=self.deleted)
        entry = found.first()
        if entry and journal_access.may_edit(context.viewer, entry):
            if entry.deleted and not journal_access.restorable(context.viewer, found):
                raise PermissionDenied(
                    context.campaign.worded("A keeper deleted this, so only a keeper may restore it.")
                )
            return entry
        if entry and journal_access.may_read(context.viewer, entry):
            raise PermissionDenied(context.campaign.worded("Only its author or a keeper may change an entry."))
        return None


def _tell(context: ActionContext, entry: JournalEntry, key: str) -> None:
    context.play.announce(f"journal.{key}", title=context.draft(entry).after["title"])
    context.play.result["entry"] = entry.pk


def _tell_if_past(context: ActionContext, due: int | None) -> None:
    if due is not None and due <= context.campaign.clock:
        tell_keepers(context, "due_already")


class FilingInputs(Inputs):
    kind = choice(JournalEntry.Kind.values)
    folder = line(keeps_secrets=True, help_text="Such as Places/Harbour. Only its editors see it.", style=RARE)
    tags = serializers.ListField(child=short_name(), required=False, max_length=MOST_TAGS, style=styled(hidden=True))
    aliases = serializers.ListField(
        child=short_name(), required=False, max_length=MOST_ALIASES, style=styled(hidden=True)
    )
    due = GameTimeField(
        required=False,
        allow_null=True,
        help_text="The game time at which the clock stops for it. Only keepers see it.",
        style=KEEPERS | RARE,
    )

    def validate_due(self, due: datetime | None) -> int | None:
        return clock.from_date(due) if due else None

    def validate_folder(self, folder: str) -> str:
        parts = (part.strip() for part in folder.replace("\\", "/").split("/"))
        return "/".join(filter(None, parts))

    def validate_tags(self, tags: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, (tag.lstrip("# ") for tag in tags))))

    def validate_aliases(self, aliases: list[str]) -> list[str]:
        return list(dict.fromkeys(aliases))


class TitleInputs(Inputs):  # apart, so that the form asks for the title first
    title = short_name(required=True)


class WriteInputs(TitleInputs, FilingInputs):
    text = prose(help_text="Markdown.", style=styled(hidden=True))


def write(context: ActionContext, *, title: str, text: str = "", **filing: Any) -> None:
    author, campaign = context.viewer.member, context.campaign
    when = {"clock": campaign.clock, "seq": campaign.seq + 1}
    entry = campaign.journal.create(author=author, by_keeper=author.is_keeper, title=title, text=text, **when, **filing)
    context.set(entry, deleted=False)
    _tell(context, entry, "written")
    _tell_if_past(context, entry.due)


class NoteInputs(Inputs):  # REST's schema publishes this name, so it stays
    entry = EntryField()


class EditInputs(NoteInputs, FilingInputs):
    title = short_name()
    text = prose(help_text="Markdown.")


def edit(context: ActionContext, *, entry: JournalEntry, **fields: Any) -> None:
    if all(getattr(entry, key) == value for key, value in fields.items()):
        raise Unchanged
    context.set(entry, **fields)
    _tell(context, entry, "edited")
    _tell_if_past(context, fields.get("due"))
    text, author = fields.get("text"), journal_access.player_who_edits(context.viewer, entry)
    if text and author and has_secrets(text):
        context.play.announce("journal.author_reads", name=author)


def players(viewer: Viewer, *_: Any) -> dict[str, str]:
    members = viewer.roster.members.values()
    return {each.name: each.name for each in members if each.active and not each.is_keeper and each != viewer.member}


class SharedEntryField(EntryField):
    """Or a clue that the sender has found."""

    def find(self, context: ActionContext, number: int) -> JournalEntry | None:
        clue = context.campaign.journal.filter(pk=number, kind=JournalEntry.Kind.CLUE).first()
        return clue if clue and journal_access.is_finder(context.viewer, clue) else super().find(context, number)


class ShareInputs(NoteInputs):
    entry = SharedEntryField()
    audience = choice(
        {"all": "Everyone", "chosen": "Chosen", "keepers": "No one"}, required=True, label="Players who read it"
    )
    readers = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=100,
        label="Who reads it",
        style=styled(choices=players),
    )
    only = flag(label="Take it from those who are not ticked", help_text="Otherwise a clue stays with all who have it.")


def share(
    context: ActionContext, *, entry: JournalEntry, audience: str, readers: list[str] | None = None, only: bool = False
) -> None:
    by_finder = not journal_access.may_edit(context.viewer, entry)
    if by_finder and (only or audience == JournalEntry.Audience.KEEPERS):
        raise PermissionDenied("A clue's finder may show it to others, but not take it from anyone.")
    chosen = sorted({context.viewer.roster.member_called(name, "readers").pk for name in readers or []})
    if audience == JournalEntry.Audience.CHOSEN and not chosen:
        raise Refusal("Choose who reads it.", "readers")
    if audience == JournalEntry.Audience.ALL and chosen:
        raise Refusal("Share it with everyone, or name its readers, but not both.", "readers")
    adds = entry.kind == JournalEntry.Kind.CLUE and not only
    if audience != JournalEntry.Audience.CHOSEN:
        context.set(entry, audience=audience, readers=[])
    elif not adds:
        context.set(entry, audience=audience, readers=chosen)
    elif entry.audience != JournalEntry.Audience.ALL:
        context.set(entry, audience=audience, readers=sorted({*entry.readers, *chosen}))
    draft = context.draft(entry)
    if audience != JournalEntry.Audience.KEEPERS and draft.before == draft.after:
        readership.record_a_repeat(context, entry, chosen)
    _tell(context, entry, "withdrawn" if audience == JournalEntry.Audience.KEEPERS else "shared")
    if audience == JournalEntry.Audience.ALL and not context.play.secret:
        context.audience = Event.Audience.PUBLIC
    elif audience == JournalEntry.Audience.CHOSEN:
        context.readers = chosen
    if by_finder:
        context.play.result["shown_by_finder"] = True
    elif adds and audience == JournalEntry.Audience.CHOSEN:
        context.readers = [each for each in chosen if each not in entry.readers] or chosen  # the others have seen it
        names = ", ".join(context.viewer.roster.members[each].name for each in context.readers)
        tell_keepers(context, "found", names=names)


class PictureInputs(NoteInputs):
    file = serializers.FileField()
    name = line()


def add_picture(context: ActionContext, *, entry: JournalEntry, file: IO[bytes], name: str = "") -> None:
    """`file` has been through `illustration_from` already: that is too slow to do under the lock."""
    if len(entry.pictures) == MOST_PICTURES:
        raise Refusal(f"An entry holds at most {MOST_PICTURES} pictures.", "file")
    picture = Picture.objects.create(content=file.read()).pk
    context.set(entry, pictures=[*entry.pictures, picture], picture_names=entry.picture_names | {str(picture): name})
    _tell(context, entry, "edited")


class PictureNumberInputs(NoteInputs):
    picture = number(1, MOST_PICTURES, required=True, help_text="Its place among the entry's pictures, from 1.")


def remove_picture(context: ActionContext, *, entry: JournalEntry, picture: int) -> None:
    if picture > len(entry.pictures):
        raise Refusal("The entry has no such picture.", "picture")
    others = entry.pictures[: picture - 1] + entry.pictures[picture:]
    context.set(entry, pictures=others, text=markdown.renumbered(entry.text, entry.pictures, others))
    _tell(context, entry, "edited")


class DeletedNoteInputs(Inputs):
    entry = EntryField(deleted=True)


def delete_or_restore(context: ActionContext, *, entry: JournalEntry) -> None:
    context.set(entry, deleted=not entry.deleted)
    _tell(context, entry, "restored" if entry.deleted else "deleted")


journal_edit = partial(journal_action, is_edit=True)
WRITE = journal_edit(
    "write-entry",
    "New entry",
    write,
    WriteInputs,
    page=OnPage(leads_to=lambda viewer, event: ("entry", [event.details.result["entry"]])),
    log=InLog("journal"),
    says="You begin {title|a new entry} in the journal.",
    help="No other player reads it until you share it.",
)
EDIT = journal_edit(
    "edit-entry",
    "Journal",
    edit,
    EditInputs,
    log=InLog("journal"),
    says="You change an entry in the journal.",
    help="Change an entry, or how it is filed.",
)
SHARE = journal_action(
    "share-entry",
    "Share",
    share,
    ShareInputs,
    log=InLog("journal", link="shared-entry"),
    says="You choose who may read this entry.",
    help="It appears on their screens at once.",
)
ADD_PICTURE = journal_edit("add-picture", "Journal", add_picture, PictureInputs, own_url=True)
REMOVE_PICTURE = journal_edit(
    "remove-picture",
    "Journal",
    remove_picture,
    PictureNumberInputs,
    says="You take a picture out of this entry.",
    help="Take a picture out.",
)
DELETE = journal_edit(
    "delete-entry",
    "Journal",
    delete_or_restore,
    NoteInputs,
    log=InLog("journal", prepares=False),
    says="You delete this entry, for all its readers.",
    help="It can be restored.",
)
RESTORE = journal_edit(
    "restore-entry",
    "Journal",
    delete_or_restore,
    DeletedNoteInputs,
    log=InLog("journal"),
    says="You bring this entry back, for all its readers.",
    help="Bring a deleted entry back.",
)
