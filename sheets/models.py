from typing import Self

import msgspec
from django.db import models
from rest_framework.exceptions import ValidationError

from rules.core.sheet import Sheet
from sheets.documents import DocumentField
from sheets.fields import MOST_STORED_ROWS

LARGEST_SHEET = 8 * 2**20  # bytes


def stored_size(sheet: Sheet) -> int:
    return len(msgspec.json.encode(sheet))


def _require_room(sheet: Sheet) -> None:
    """Refuse a sheet whose export would be too large to import, whether an edit, play or an undo grew it."""
    if any(isinstance(rows, dict) and len(rows) > MOST_STORED_ROWS for rows in msgspec.structs.astuple(sheet)):
        raise ValidationError({"detail": [f"A list on a sheet holds at most {MOST_STORED_ROWS:,} rows. Remove some."]})
    if stored_size(sheet) > LARGEST_SHEET:
        raise ValidationError({"detail": [f"A sheet holds at most {LARGEST_SHEET // 2**20} MiB. Shorten its notes."]})


class Character(models.Model):
    """A sheet is always read whole and written under its campaign's lock, so it is one document in one row."""

    name = models.CharField(max_length=100, help_text="The sheet's, for lists that need nothing else.")
    san_loss = models.TextField(default="", help_text="The sheet's, for the keeper's list of horrors.")
    sheet: "models.Field[Sheet, Sheet]" = DocumentField(Sheet, frozen=True)

    def __str__(self) -> str:
        return self.name

    def set_sheet(self, sheet: Sheet) -> Self:
        """Set the sheet and the columns copied from it, without saving."""
        _require_room(sheet)
        self.name, self.san_loss, self.sheet = sheet.name, sheet.san_loss, sheet
        return self

    def store(self, sheet: Sheet) -> None:
        self.set_sheet(sheet).save()


class Picture(models.Model):
    """Never changed or deleted, so that an undo can bring an old portrait back."""

    CONTENT_TYPE = "image/webp"

    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture {self.pk}"
