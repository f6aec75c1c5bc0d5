"""Imports and downloads, for pages and REST alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.actions.common import imports
from campaigns.journal.vault import export
from campaigns.progress import Progress
from campaigns.rulebook import files
from campaigns.transfer import tables, writing
from campaigns.visibility.viewer import Viewer
from endtimes.common.corrections import CorrectionsField
from endtimes.common.progress import RequestProgress
from sheets.fields import Strict, choice, flag
from sheets.formats.stat_block import writer
from sheets.registry import sheet_type

MOST_FILES = 100


class ImportInputs(Strict):
    """A `text`, or as multipart one `file` or several."""

    text = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False)
    file = serializers.ListField(child=serializers.FileField(), required=False, max_length=MOST_FILES)
    preview = flag(help_text="Save nothing.")
    edition = serializers.ChoiceField([5, 6, 7], required=False, help_text="Read stat blocks as this edition.")
    kind = choice(["pc", "npc"], help_text="For a keeper. Otherwise each is what it seems to be.")
    corrections = CorrectionsField(required=False)


def arrivals(
    viewer: Viewer, data: Any, corrections: imports.Corrections | None = None, *, preview: bool = False
) -> tuple[imports.Arrivals, bool]:
    """Parse the pasted text and files. Return the characters found, and whether only a preview is wanted."""
    form = ImportInputs(data=data)
    form.is_valid(raise_exception=True)
    sent = form.validated_data
    sources = [("", sent["text"])] if sent.get("text", "").strip() else []
    sources += [(file.name, file.read()) for file in sent.get("file", [])]
    if not sources:
        raise ValidationError({"text": ["Paste something, or choose a file."]})
    edition = max(6, sent["edition"]) if sent.get("edition") else None  # the 5th and 6th share a scale
    corrections = sent.get("corrections", corrections)
    found = imports.read(viewer, sources, edition=edition, kind=sent.get("kind"), corrections=corrections)
    preview = preview or sent.get("preview", False)
    if corrections is None and not preview:  # nobody has looked: a page's preview always sends some
        _refuse_nonsense(found)
    return found, preview


def _refuse_nonsense(found: imports.Arrivals) -> None:
    if grave := [f"{each.sheet.name}: {d.text}" for each in found.characters for d in each.doubts if d.grave]:
        advice = "Send `corrections` to put that right, or an empty list of them to import it as it is."
        raise ValidationError({"text": [*grave[:20], advice]})


@dataclass(frozen=True)
class Download:
    """`make` takes a viewer and the id in the address. It gives the file's name and its content."""

    content_type: str
    suffix: str
    make: Callable[[Viewer, int], tuple[str, bytes | Iterable[bytes]]]

    def __call__(self, request: Any, viewer: Viewer, id: int) -> HttpResponseBase:
        return _attachment(self, *self.make(viewer, id))


@dataclass(frozen=True)
class LongDownload:
    """A file that grows with its campaign. It is sent as it is written, and says how far it has come."""

    content_type: str
    suffix: str
    write: Callable[[Viewer, Progress], Iterable[bytes]]

    def __call__(self, request: Any, viewer: Viewer, id: int) -> HttpResponseBase:
        progress = RequestProgress(request)
        return _attachment(self, viewer.campaign.name, progress.sending(self.write(viewer, progress)))


File = Download | LongDownload


def _attachment(file: File, name: str, content: bytes | Iterable[bytes]) -> HttpResponseBase:
    response = (HttpResponse if isinstance(content, bytes) else StreamingHttpResponse)(content, file.content_type)
    filename = (slugify(name, allow_unicode=True) or "endtimes") + file.suffix
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def _character(viewer: Viewer, id: int) -> tuple[str, bytes]:
    seat = viewer.seat(id)
    return str(seat), writing.character(viewer, seat)


def _stat_block(viewer: Viewer, id: int) -> tuple[str, bytes]:
    seat, world = viewer.readable_seat(id), viewer.campaign.world
    if not sheet_type(world).uses_percentile_formats:
        raise ValidationError({"detail": ["A stat block is for Endtimes characters. Export this one as JSON."]})
    return str(seat), writer.write(viewer.sheet(seat), world).encode()


JSON, CSV = "application/json", "text/csv; charset=utf-8"
RULEBOOK_FILE = Download(
    "application/toml; charset=utf-8",
    "-rulebook.toml",
    lambda viewer, id: (viewer.campaign.name, files.written(viewer).encode()),
)
OF_A_CHARACTER = {
    "export/": Download(JSON, ".json", _character),
    "stat-block.txt": Download("text/plain; charset=utf-8", ".txt", _stat_block),
}
OF_A_CAMPAIGN: dict[str, File] = {
    "export/": LongDownload(JSON, ".json", writing.campaign),
    "journal.zip": LongDownload("application/zip", "-journal.zip", export.zipped),
    "roster.csv": Download(CSV, "-roster.csv", lambda viewer, id: (viewer.campaign.name, tables.roster(viewer))),
    "log.csv": LongDownload(CSV, "-log.csv", tables.log),
}
