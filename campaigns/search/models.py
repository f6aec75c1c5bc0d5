"""The search index. All of it is derived, by `indexing`, and it is built again if it is deleted."""

from django.db import models

from campaigns.models import Campaign
from sheets.documents import DocumentField


class Index(models.Model):
    """How far a campaign's index has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    edition = models.BigIntegerField(help_text="Of the code that built it.")
    steps = models.BigIntegerField(default=0, help_text="Counts its saves, so that two cannot start from one state.")
    log_seq = models.PositiveIntegerField(default=0, help_text="The last event whose words it holds.")
    change_seq = models.PositiveIntegerField(help_text="The last event whose changes are indexed, or are in `stale`.")
    stale = DocumentField(default=list, help_text="The kind and id of each record that must be read again.")

    def __str__(self) -> str:
        return f"Index of {self.campaign}"


class Reading(models.Model):
    """The words of one record as some members read it. No member has two readings of one record."""

    index = models.ForeignKey(Index, models.CASCADE, related_name="readings", db_index=False)
    kind = models.CharField(max_length=12)
    record = models.BigIntegerField(help_text="Its id or, for a game session, its number.")
    readers = models.TextField(help_text="Between spaces: keepers, players, a player's id, or -id for all but them.")
    title_keys = models.TextField()
    label_keys = models.TextField(help_text="Of its title, aliases, tags and folder.")
    keys = models.TextField(help_text="Of all of it.")

    class Meta:
        indexes = [models.Index(fields=["index", "kind", "record"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.record} for {self.readers}"


class Wording(models.Model):
    """A reading's plain text, for excerpts. It has a table of its own because a search scans every `Reading`."""

    reading = models.OneToOneField(Reading, models.CASCADE, primary_key=True)
    title = models.TextField()
    text = models.TextField()

    def __str__(self) -> str:
        return self.title


class Posting(models.Model):
    """Which events, in one block of the log, have a key."""

    class Hearer(models.IntegerChoices):
        KEEPERS = 0
        TABLE = 1  # whoever the event is open to
        OWNERS = 2  # the players of the characters in it

    index = models.ForeignKey(Index, models.CASCADE, related_name="postings", db_index=False)
    key = models.BinaryField(help_text="UTF-8. Bytes sort alike in every database, so a word's start is a range.")
    hearer = models.SmallIntegerField(choices=Hearer)
    block = models.IntegerField()
    events = models.BinaryField(help_text="A bit for each, little-endian.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["index", "key", "block", "hearer"], name="one_posting_a_key")]

    def __str__(self) -> str:
        return bytes(self.key).decode()
