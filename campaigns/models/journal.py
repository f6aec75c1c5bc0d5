"""The story: entries, their links and files, and what is written about a game session."""

from copy import copy
from typing import Any

from django.db import models

from campaigns.journal.secret_passages import public_form
from campaigns.models.table import Campaign, Document, Member, Record, Seat
from campaigns.plain_writes import update_all
from sheets.documents import DocumentField


class JournalEntry(Record):
    """An entry in the journal. Keepers always read it, and so does a player who wrote it."""

    KIND = "entry"
    TRACKED = (
        *("title", "text", "pictures", "picture_names", "deleted", "kind", "folder", "tags", "aliases"),
        *("audience", "readers", "learned", "notes", "due", "pdf"),
    )
    CUT_FROM = ("text", "pictures", "picture_names")  # what `cut_secrets` reads
    _foreseen: "JournalEntry | None" = None

    class Kind(models.TextChoices):
        NOTE = "note"
        PLACE = "place"
        CLUE = "clue"
        HANDOUT = "handout"

    class Audience(models.TextChoices):
        KEEPERS = "keepers"
        CHOSEN = "chosen"
        ALL = "all"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal", db_index=False)
    author = models.ForeignKey(Member, models.RESTRICT, related_name="+", db_index=False)
    by_keeper = models.BooleanField(default=False, help_text="Its author wrote it as a keeper.")
    clock = models.BigIntegerField()
    seq = models.PositiveIntegerField(default=0, help_text="Of the event that wrote it.")
    title = models.CharField(max_length=100)
    text = models.TextField()
    public_text = models.TextField(default="", help_text="The text without its secret passages.")
    secret_pictures = DocumentField(default=list, help_text="Of `pictures`, those that only its editors see.")
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.NOTE)
    folder = models.CharField(max_length=200, default="", help_text="A path, such as Places/Harbour.")
    tags = DocumentField(default=list)
    aliases = DocumentField(default=list, help_text="Other names that links may call it by.")
    pictures = DocumentField(default=list)
    picture_names = DocumentField(default=dict, help_text="The name of each one's file, by its id. For editors alone.")
    pdf = DocumentField(default=list, help_text="If it has one to download: the ids of its `PdfPiece`s, in order.")
    audience = models.CharField(max_length=7, choices=Audience, default=Audience.KEEPERS)
    readers = DocumentField(default=list, help_text="The ids of the chosen members.")
    learned = DocumentField(default=dict, help_text="When its readers learned of it: see `learning`.")
    notes = DocumentField(default=dict, help_text="What its readers have added, by the number of the event.")
    due = models.BigIntegerField(null=True, help_text="The game time at which the clock stops for it.")
    deleted = models.BooleanField(default=True, help_text="It is born so, and its first event flips the flag.")

    class Meta:
        db_table = "campaigns_note"
        indexes = [
            # Lists are answered from this alone, since reading thousands of rows means reading past their texts.
            models.Index(fields=["campaign", "id", "deleted", "audience", "author", "kind", "folder", "title"]),
            models.Index(fields=["campaign", "due"], condition=models.Q(due__isnull=False), name="due_entries"),
            models.Index(fields=["campaign", "id"], condition=~models.Q(aliases=[]), name="entries_with_aliases"),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or set(self.CUT_FROM) & set(fields):
            self.cut_secrets()
            options["update_fields"] = fields and [*fields, "public_text", "secret_pictures"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return f"/journal/{self.pk}/"

    @classmethod
    def write_all(cls, documents: list[tuple["JournalEntry", Document]]) -> None:
        """Save any number of entries in one statement, because other campaigns wait for the lock."""
        fields: set[str] = set()
        for entry, document in documents:
            fields.update(changed := entry.assign(document))
            if set(cls.CUT_FROM) & set(changed):
                entry.cut_secrets()
                fields.update(("public_text", "secret_pictures"))
        if fields:
            update_all([entry for entry, _ in documents], tuple(sorted(fields)))

    def foresee(self, document: Document) -> "JournalEntry":
        """A copy with these values. Its secrets are cut now, so that saving them need not do it under the lock."""
        after = copy(self)
        if set(self.CUT_FROM) & set(after.assign(document)):
            after.cut_secrets()
        self._foreseen = after
        return after

    def cut_secrets(self) -> None:
        """`save` does this. Call it before a bulk write."""
        if (cut := self._foreseen) and all(getattr(cut, name) == getattr(self, name) for name in self.CUT_FROM):
            self.public_text, self.secret_pictures = cut.public_text, cut.secret_pictures
            return
        places = dict(enumerate(self.pictures, 1))
        were_secret = [place for place in places if places[place] in self.secret_pictures]
        public = public_form(self.text, were_secret, self.file_names)
        removed = [picture for picture in self.secret_pictures if picture not in self.pictures]  # for an undo
        self.public_text = public.text
        self.secret_pictures = removed + [places[place] for place in public.secret_pictures if place in places]

    @property
    def file_names(self) -> tuple[str, ...]:
        """Of its pictures, in order."""
        return tuple(self.picture_names.get(str(picture), "") for picture in self.pictures)

    @property
    def public_pictures(self) -> list[int]:
        return [picture for picture in self.pictures if picture not in self.secret_pictures]


class Link(models.Model):
    """A name that a text links to, and what it is bound to. It is derived, by `link_index`."""

    CHANGING = ("entry_id", "character_id", "public", "written")

    # One of these three has the text.
    source = models.ForeignKey(JournalEntry, models.CASCADE, null=True, related_name="+", db_index=False)
    source_character = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    source_session = models.ForeignKey("GameSession", models.CASCADE, null=True, related_name="+")
    field = models.CharField(max_length=200, default="text", help_text="Which of that record's texts.")
    path = models.CharField(max_length=400, help_text="The name as links compare it, after its folder if it has one.")
    entry = models.ForeignKey(JournalEntry, models.SET_NULL, null=True, related_name="backlinks")
    character = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="backlinks")
    public = models.BooleanField(help_text="It stands outside the secret passages.")
    written = models.BooleanField(default=True, help_text="It is still in the text.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "path"], name="one_link_a_path")]

    def __str__(self) -> str:
        return self.path


class PdfPiece(models.Model):
    """A PDF is kept in pieces, so that none of it is long in the writing or large in memory. They never change."""

    SIZE = 2**20

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pdf_pieces")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Piece {self.pk}"


class ImportedFile(models.Model):
    """A file as one import of the journal left it, for the next to merge against. It counts until that is undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imported_files")
    seq = models.PositiveIntegerField(help_text="Of the import's event.")
    entry = models.ForeignKey(JournalEntry, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    path = models.TextField()
    root = models.TextField(help_text="The start of the path, which stands for the whole vault.")
    stamp = models.TextField(help_text="If the file was exported from a journal: see `vault.stamps`.")
    base = DocumentField(default=dict, help_text="For each field, its digest in the file and its digest here.")
    pictures = DocumentField(default=dict, help_text="By name: the digest of each picture's file, and its id.")

    def __str__(self) -> str:
        return self.path

    @property
    def record(self) -> JournalEntry | Seat:
        record = self.entry or self.character
        assert record
        return record


class GameSession(Record):
    """What a keeper has written about a game session. Its row is made, blank, when she first writes."""

    KIND = "session"
    TRACKED = ("title", "previously")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions", db_index=False)
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=100, default="")
    previously = models.TextField(default="", help_text="What happened in it, to be shown when the next one starts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_session_a_number")]

    def __str__(self) -> str:
        return f"Session {self.number} of {self.campaign}"
