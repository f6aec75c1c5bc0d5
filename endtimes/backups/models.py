from django.db import models


class KeyPrint(models.Model):
    """A single row: the hash of the secret key last served with, to detect a changed key."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
