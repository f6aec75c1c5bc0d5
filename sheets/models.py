from functools import cached_property

import msgspec
from django.db import models

from rules.sheet import Sheet


class Character(models.Model):
    """A sheet is always read whole and written under its campaign's lock, so it is one document in one row."""

    data = models.JSONField()

    def __str__(self) -> str:
        return str(self.data["name"])

    @cached_property
    def sheet(self) -> Sheet:
        return msgspec.convert(self.data, Sheet)

    def store(self, sheet: Sheet) -> None:
        self.data = msgspec.to_builtins(sheet)
        self.sheet = sheet
        self.save()


class Picture(models.Model):
    """Never changed or deleted, so that an undo can bring an old portrait back."""

    CONTENT_TYPE = "image/webp"

    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture {self.pk}"
