"""A campaign, its people and its characters."""

from functools import cached_property
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.db import models
from rest_framework.exceptions import ValidationError

from campaigns.plain_writes import update_all
from campaigns.rulebook.loading import stored_rulebook
from rules.core import house_rules
from rules.core.fight import Fight
from rules.core.sentences import worded
from rules.core.sheet import Sheet
from rules.core.things import Stash
from rules.core.world import Options, World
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
        rulebook = stored_rulebook(self.preset or ruleset.rulebook.preset, self.house_rules)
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
        return self.sheet.document() | super().document()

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
