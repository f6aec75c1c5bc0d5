"""These rows are no part of play, so no event, undo or export holds the address."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    url = models.TextField(help_text="A secret: whoever has it can post.")
    since = models.PositiveIntegerField(help_text="Events up to this number bring no new post.")
    seq = models.PositiveIntegerField(help_text="Of the last event that has been dealt with.")
    not_before = models.DateTimeField(default=timezone.now, help_text="The end of a rate limit, or the next try.")
    failures = models.PositiveIntegerField(default=0, help_text="Tries in a row that did not get through.")
    dead = models.BooleanField(default=False)
    problem = models.TextField(default="", help_text="The latest, in words for the keeper.")

    def __str__(self) -> str:
        return f"Webhook of campaign {self.campaign_id}"


class Post(models.Model):
    """One message of those that stand for an event or a journal entry."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts", db_index=False)
    kind = models.CharField(max_length=12, help_text="With `record`, as in a `Change`.")
    record = models.BigIntegerField()
    part = models.PositiveSmallIntegerField()
    message = models.CharField(max_length=64, help_text="Discord's id. Empty if it was refused, or gave none.")
    digest = models.CharField(max_length=64, help_text="Of what it says.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "kind", "record", "part"], name="one_post_a_part")]

    def __str__(self) -> str:
        return f"Post of {self.kind} {self.record}"
