"""Events, what they changed, and the requests that they leave waiting."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils import timezone

from campaigns.log.details import EventDetails
from campaigns.models.table import Campaign, Member, Record, Seat
from sheets.documents import DocumentField

UNDO = "undo"  # the `action` of an undo, and of a redo


class EventQuerySet(models.QuerySet["Event"]):
    def originals_in_force(self) -> Self:
        """Neither undone, nor an undo or a correction of another."""
        return self.filter(undone=False, revises=None)


class InHistory:
    """What an event shares with its lighter form, `EventRow`."""

    __slots__ = ()
    seq: Any
    revises: Any
    marks: Any

    @property
    def place(self) -> int:
        """Its position in game history: its own `seq` or, for an undo or a correction, the original event's."""
        place: int = self.revises or self.seq
        return place

    def replaced(self, seat_id: int | None) -> bool:
        """A correction has taken the place of this character's result."""
        return bool(self.marks.get(str(seat_id), {}).get("replaced"))


class Event(InHistory, Record):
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

    objects = EventQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_event_a_number")]
        indexes = [
            *(models.Index(fields=["campaign", field, "seq"]) for field in ("kind", "action", "session")),
            models.Index(fields=["character", "seq"]),
            models.Index(fields=["character", "kind", "seq"]),
            models.Index(fields=["cites"], condition=models.Q(cites__isnull=False), name="citing_events"),
            models.Index(fields=["campaign", "seq"], condition=models.Q(revises__isnull=False), name="revisions"),
            # Without these two, clearing an unfinished import away would search the whole log under the lock.
            models.Index(fields=["member"], name="events_of_a_member"),
            models.Index(fields=["answers"], condition=models.Q(answers__isnull=False), name="answering_events"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}. {self.title}"

    @classmethod
    def at_places(cls, campaign: Campaign, places: Collection[int]) -> "models.QuerySet[Event]":
        """The events of these numbers, with their undos and corrections. A plain OR would read the whole log."""
        ids = campaign.events.values("pk")
        revisions = ids.filter(revises__isnull=False, revises__in=places)
        return cls.objects.filter(pk__in=ids.filter(seq__in=places).union(revisions, all=True))

    @property
    def is_undo(self) -> bool:
        """And not a redo, which is stored under the same action."""
        return self.action == UNDO and any(step.key == "table.undone" for step in self.details.steps)

    @property
    def revealable(self) -> bool:
        details = self.details
        has_result = any(part.results for part in details.parts) or bool(details.rolls) or details.is_free_roll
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
