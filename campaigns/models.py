"""Rows hold the present state, and events say how it came about. Only `perform` writes what is tracked."""

from copy import copy
from functools import cached_property
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from campaigns.journal.secret_passages import public_form
from campaigns.log.details import EventDetails
from campaigns.plain_writes import update_all
from rules.core import house_rules
from rules.core.fight import Fight
from rules.core.sentences import worded
from rules.core.sheet import Sheet
from rules.core.things import Stash
from rules.core.world import Options, World
from rules.percentile.undoing import is_tick
from rules.registry import RULESETS
from sheets.documents import DocumentField
from sheets.fields import MOST_STORED_ROWS
from sheets.models import Character

Document = dict[str, Any]


class Record(models.Model):
    """Something that events change. Its `TRACKED` fields, as a document, are what changes and undo work on."""

    KIND: ClassVar[str]
    TRACKED: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    def document(self) -> Document:
        return {name: getattr(self, name) for name in self.TRACKED}

    def assign(self, document: Document) -> list[str]:
        """Take a document's values, without saving them. Gives the fields that changed."""
        changed = [name for name in self.TRACKED if document.get(name) != getattr(self, name)]
        for name in changed:
            setattr(self, name, document.get(name))
        return changed


def no_fight() -> Fight:
    return Fight()


def empty_stash() -> Document:
    return dict(msgspec.to_builtins(Stash()))


class Campaign(Record):
    KIND = "campaign"
    TRACKED = (
        "name",
        "clock",
        "scene",
        "session",
        "playing",
        "options",
        "house_rules",
        "horrors",
        "stash",
        "fight",
        "pinned_id",
        "showing",
        "fallen_due",
        "paused",
        "deleted",
    )

    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=20, default="endtimes")
    preset = models.CharField(max_length=20, default="", help_text="Of its rulebook. Empty: the ruleset's usual one.")
    house_rules = models.TextField(default=house_rules.NONE, help_text="As JSON: see rules.core.house_rules.")
    options = DocumentField()
    clock = models.BigIntegerField(help_text="Game time: see rules.core.clock.")
    scene = models.PositiveIntegerField(default=0, help_text="The sequence number of the event that began it.")
    session = models.PositiveIntegerField(default=1)
    playing = models.BooleanField(default=False, help_text="A game session is under way.")
    horrors = DocumentField(default=dict, help_text="The keeper's list, by id.")
    stash = DocumentField(default=empty_stash, help_text="What the party holds in common: a `Stash`.")
    fight: "models.Field[Fight, Fight]" = DocumentField(Fight, default=no_fight)
    pinned = models.ForeignKey(
        "JournalEntry", models.SET_NULL, null=True, related_name="+", help_text="The entry on the keeper's table."
    )
    showing = DocumentField(default=dict, help_text="Whom each quotation or picture is up for, by its event's number.")
    fallen_due = DocumentField(default=list, help_text="The ids of the entries that the keeper is being told of.")
    paused = models.PositiveIntegerField(null=True, help_text="The number of the jump that stopped for one of them.")
    deleted = models.BooleanField(default=False)
    seq = models.PositiveIntegerField(default=0, help_text="The sequence number of the latest event.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.pk}/"

    @cached_property
    def world(self) -> World:
        ruleset = RULESETS[self.ruleset]
        rulebook = house_rules.stored_rulebook(self.preset or ruleset.rulebook.preset, self.house_rules)
        return World(ruleset, rulebook, self.clock, self.scene, msgspec.convert(self.options, Options))

    @property
    def stashed(self) -> Stash:
        return msgspec.convert(self.stash, Stash)

    def worded(self, text: str) -> str:
        return worded(text, self.world)

    def document(self) -> Document:
        decoded = {"fight": msgspec.to_builtins(self.fight), "house_rules": msgspec.json.decode(self.house_rules)}
        return super().document() | decoded

    def assign(self, document: Document) -> list[str]:
        if len(document["horrors"]) > MOST_STORED_ROWS:  # undos can overfill it, and the export would then not import
            raise ValidationError({"detail": ["The list of horrors is full. Take some off it."]})
        vars(self).pop("world", None)
        fight, changed = msgspec.convert(document["fight"], Fight), house_rules.encoded(document["house_rules"])
        return super().assign(document | {"fight": fight, "house_rules": changed})


class Member(Record):
    """A person at one table. Events name a member, who outlives the account."""

    KIND = "member"
    TRACKED = ("active", "is_keeper", "spent_invite")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=150)
    is_keeper = models.BooleanField(default=False)
    active = models.BooleanField(default=True)
    spent_invite = models.BigIntegerField(default=0, help_text="Once removed, only a later invitation lets them in.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    @property
    def seated(self) -> bool:
        return self.active and self.user_id is not None and (self.is_keeper or not self.campaign.deleted)

    @property
    def role(self) -> str:
        return "keeper" if self.is_keeper else "player"


class Seat(Record):
    """A character's place in a campaign: whose it is, and who may see it."""

    KIND = "character"
    TRACKED = ("kind", "player_id", "shown", "shared", "in_play", "status", "tags", "deleted")

    class Kind(models.TextChoices):
        PC = "pc"
        NPC = "npc"

    class Status(models.TextChoices):
        ACTIVE = "active"
        ARCHIVED = "archived"
        RETIRED = "retired"
        DEAD = "dead"

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="seats")
    kind = models.CharField(max_length=3, choices=Kind, default=Kind.PC)
    shown = models.BooleanField(default=False, help_text="The players know of this NPC.")
    shared = models.BooleanField(default=False, help_text="The other players may read this sheet.")
    in_play = models.BooleanField(default=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    tags = DocumentField(default=list)
    deleted = models.BooleanField(default=False)
    met = models.PositiveIntegerField(null=True, help_text="From a player's export: the event that first showed it.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "kind", "character"])]

    def __str__(self) -> str:
        return str(self.character)

    def get_absolute_url(self) -> str:
        return f"/characters/{self.pk}/"

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet

    @property
    def hidden(self) -> bool:
        return self.kind == self.Kind.NPC and not self.shown

    @property
    def claimable(self) -> bool:
        return self.kind == self.Kind.PC and self.player_id is None and self.status == self.Status.ACTIVE

    def document(self) -> Document:
        return {**msgspec.to_builtins(self.sheet), **super().document()}

    def assign(self, document: Document) -> list[str]:
        self.character.sheet = msgspec.convert(document, Sheet)
        return super().assign(document)

    @classmethod
    def write_all(cls, documents: list[tuple["Seat", Document]]) -> None:
        """Save any number of seats and their sheets in two statements, because other campaigns wait for the lock."""
        seats, characters = [], []
        for seat, document in documents:
            before = seat.sheet
            if seat.assign(document):
                seats.append(seat)
            if seat.sheet != before:
                characters.append(seat.character.set_sheet(seat.sheet))
        update_all(seats, cls.TRACKED)
        update_all(characters, ("name", "san_loss", "sheet"))


class Event(Record):
    KIND = "event"
    TRACKED = ("audience", "undone", "marks")

    class Audience(models.TextChoices):
        PUBLIC = "public"
        PRIVATE = "private"  # the keepers, and the players of the characters in it
        SECRET = "secret"  # the keepers only, except that a player sees their character's "told" steps
        KEEPERS = "keepers"  # no player sees any of it, so players' queries can skip it

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=40)
    kind = models.CharField(max_length=12, help_text="What the log's filter lists it under.")
    title = models.CharField(max_length=100)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+", db_index=False)
    character = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="events", db_index=False)
    others = models.ManyToManyField(Seat, related_name="cameos", help_text="The characters in it but for `character`.")
    cites = models.ForeignKey("self", models.RESTRICT, null=True, related_name="cited_by", db_index=False)
    answers = models.ForeignKey("Request", models.RESTRICT, null=True, related_name="+", db_index=False)
    revises = models.PositiveIntegerField(
        null=True, help_text="For an undo or a correction: the sequence number of the original event."
    )
    then = DocumentField(
        null=True, help_text="What it changed at the time of that original, where that is not what it changed today."
    )
    marks = DocumentField(default=dict, help_text="By character: what later events have made of this one.")
    audience = models.CharField(max_length=7, choices=Audience)
    undone = models.BooleanField(default=False)
    clock = models.BigIntegerField()
    scene = models.PositiveIntegerField()
    session = models.PositiveIntegerField()
    folded = models.BooleanField(default=False, help_text="A later save of the same text stands for it on pages.")
    imported = models.BooleanField(default=False, help_text="It came in an export, and can be read but not revised.")
    created = models.DateTimeField(default=timezone.now)
    details: "models.Field[EventDetails, EventDetails]" = DocumentField(EventDetails, db_column="story")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_event_a_number")]
        indexes = [
            models.Index(fields=[*filtered, "seq"])
            for filtered in (["campaign", "kind"], ["campaign", "session"], ["character"], ["character", "kind"])
        ] + [
            models.Index(fields=["cites"], condition=models.Q(cites__isnull=False), name="citing_events"),
            models.Index(fields=["campaign", "seq"], condition=models.Q(revises__isnull=False), name="revisions"),
            # Without these two, clearing an unfinished import away would search the whole log under the lock.
            models.Index(fields=["member"], name="events_of_a_member"),
            models.Index(fields=["answers"], condition=models.Q(answers__isnull=False), name="answering_events"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}. {self.title}"

    @property
    def place(self) -> int:
        """Its position in game history: its own `seq` or, for an undo or a correction, the original event's."""
        return self.revises or self.seq

    def replaced(self, seat_id: int | None) -> bool:
        """A correction has taken the place of this character's result."""
        return bool(self.marks.get(str(seat_id), {}).get("replaced"))

    @property
    def is_undo(self) -> bool:
        """And not a redo, which is stored under the same action."""
        return self.action == "undo" and any(step.key == "table.undone" for step in self.details.steps)

    @property
    def revealable(self) -> bool:
        has_result = any(part.results for part in self.details.parts) or bool(self.details.rolls)
        return has_result and self.audience != self.Audience.PUBLIC


class Request(Record):
    """An action that waits for a person: a roll that the keeper asked for, or a player's call that she must rule on."""

    KIND = "request"
    TRACKED = ("open",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="requests", db_index=False)
    seq = models.PositiveIntegerField(help_text="Of the event that filed it.")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    action = models.CharField(max_length=40)
    inputs = DocumentField()
    label = models.CharField(max_length=200)
    for_keeper = models.BooleanField()
    open = models.BooleanField(default=False)
    begun = DocumentField(default=dict, help_text="An answer whose real dice ran out. Its faces and choices bind.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "open"])]

    def __str__(self) -> str:
        return f"{self.action} for {self.seat}"

    @property
    def is_hit(self) -> bool:
        return self.action == "defend"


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

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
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
        indexes = [models.Index(fields=["campaign", "due"], condition=models.Q(due__isnull=False), name="due_entries")]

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


class Change(models.Model):
    """One value that an event replaced. null stands for a key that is not there."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=12)
    record = models.BigIntegerField()
    path = models.CharField(max_length=200)
    before = DocumentField(null=True)
    after = DocumentField(null=True)
    packed = models.BinaryField(null=True, help_text="For a long text: both values, in their place. See `packing`.")
    base = models.BigIntegerField(null=True, help_text="The change that it is packed against.")

    class Meta:
        indexes = [models.Index(fields=["kind", "record", "event"]), models.Index(fields=["record", "path", "event"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.record}: {self.path}"

    @property
    def is_tick(self) -> bool:
        return is_tick(self.path)


class Invite(models.Model):
    """Its code is signed, not stored: see `invites`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    expires = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"


class Screen(models.Model):
    """A link that shows the table to a television. Its code is signed, not stored: see `screens`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="screens")
    created = models.DateTimeField(default=timezone.now)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Screen of {self.campaign}"


class Import(models.Model):
    """A campaign that is being written from an export. Nobody is its member until the last step, which deletes this."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0)
    pictures = DocumentField(default=list, help_text="Their ids, since a picture does not know its campaign.")
    touched = models.DateTimeField(default=timezone.now, help_text="When its latest step was written.")
    abandoned = models.BooleanField(default=False, help_text="It is being cleared away, and takes no further step.")

    def __str__(self) -> str:
        return f"Import of {self.campaign}"


class Receipt(models.Model):
    """What a request with an idempotency key made, so that its retry makes nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    made = models.BigIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key
