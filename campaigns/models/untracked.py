"""Rows that are no part of play, so no event changes them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.table import Campaign
from sheets.documents import DocumentField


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
