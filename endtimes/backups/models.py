from django.db import models


class KeyPrint(models.Model):
    """One row, by which the database knows the key that it was last served with."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
