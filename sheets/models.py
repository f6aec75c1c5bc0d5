from django.db import models

from rules.sheet import Sheet
from sheets.documents import DocumentField


class Character(models.Model):
    """A sheet is always read whole and written under its campaign's lock, so it is one document in one row."""

    name = models.CharField(max_length=100, help_text="The sheet's, for lists that need nothing else.")
    san_loss = models.TextField(default="", help_text="The sheet's, for the keeper's list of horrors.")
    sheet: "models.Field[Sheet, Sheet]" = DocumentField(Sheet)

    def __str__(self) -> str:
        return self.name

    def store(self, sheet: Sheet) -> None:
        self.name, self.san_loss, self.sheet = sheet.name, sheet.san_loss, sheet
        self.save()


class Picture(models.Model):
    """Never changed or deleted, so that an undo can bring an old portrait back."""

    CONTENT_TYPE = "image/webp"

    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture {self.pk}"
