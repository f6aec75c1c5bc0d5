"""Importing files into the journal, and downloading an entry's PDF."""

from collections.abc import Iterator

from django.http import HttpResponseBase, StreamingHttpResponse
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.actions.common.characters import CharacterSerializer
from campaigns.engine.perform import Done
from campaigns.journal import representation
from campaigns.journal.vault import report
from campaigns.journal.vault.planning import Plan
from campaigns.models import JournalEntry, Seat
from campaigns.visibility.viewer import Viewer
from endtimes.api.characters import FileView
from endtimes.api.encoding import long_answer
from endtimes.api.schema import KEY, PREVIEW, EntrySerializer, documented
from endtimes.common import journal_files
from endtimes.common.queries import requested_viewer
from sheets.fields import Json

AT_A_TIME = 250  # entries, in the answer to an import


class ImportedFileSerializer(serializers.Serializer):
    path = serializers.CharField()
    title = serializers.CharField()
    type = serializers.CharField(help_text="`entry` or `character`")
    outcome = serializers.CharField(help_text="`new`, `updated`, `unchanged`, `conflict`, `kept` or `deleted`")
    changed = serializers.ListField(child=serializers.CharField(), help_text="The fields updated, or in conflict.")
    shared = serializers.BooleanField(help_text="Players will see it change.")


class SkippedFileSerializer(serializers.Serializer):
    path = serializers.CharField()
    cause = serializers.CharField()


class JournalImportSerializer(serializers.Serializer):
    entries = EntrySerializer(many=True, help_text="Those that are new or changed. In a preview, new ids are null.")
    characters = CharacterSerializer(many=True, help_text="The same.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was skipped, or needs attention.")
    event = serializers.IntegerField(allow_null=True, help_text="Undoing it takes the whole import back.")
    files = ImportedFileSerializer(many=True)
    skipped = SkippedFileSerializer(many=True)
    conflicts = serializers.ListField(child=serializers.CharField(), help_text="Paths, for `keep` or `replace`.")


def _foreseen(plan: Plan) -> tuple[Iterator[Json], Json]:
    """The answer's entries, and the rest of it."""
    records = [step.after for step in plan.steps if step.merge.taken]
    entries = representation.entries_json(plan.viewer, [it for it in records if isinstance(it, JournalEntry)])
    characters = [plan.viewer.character(it) | {"portrait": None} for it in records if isinstance(it, Seat)]
    unsaved: Json = {"pictures": [], "pdf": None}
    return (each if each["id"] else each | unsaved for each in entries), {"characters": characters, "event": None}


def _saved(done: Done) -> tuple[Iterator[Json], Json]:
    viewer, seats = done.viewer, done.entry.seats
    ids = sorted({change.record for change in done.changes if change.kind == JournalEntry.KIND})
    characters = [viewer.character(seats[pk]) for pk in done.event.details.result["characters"]]
    return _entries_json(viewer, ids), {"characters": characters, "event": done.pk}


def _entries_json(keeper: Viewer, ids: list[int]) -> Iterator[Json]:
    entries = keeper.campaign.journal.defer("public_text").order_by("pk")  # a keeper gets `text`
    for start in range(0, len(ids), AT_A_TIME):
        some = entries.filter(pk__in=ids[start : start + AT_A_TIME])
        yield from representation.linked_entries_json(keeper, list(some))


class JournalImports(APIView):
    parser_classes = [MultiPartParser]
    has_preview = True

    @documented(
        operation_id="journal_import",
        tags=["journal"],
        parameters=[KEY, PREVIEW],
        request=journal_files.JournalImportInputs,
        responses={200: JournalImportSerializer, 201: JournalImportSerializer},
    )
    def post(self, request: Request, id: int) -> HttpResponseBase:
        """For a keeper: Markdown, pictures and PDFs, as one event. A file in conflict waits for an answer."""
        plan, done = journal_files.imported(request, Viewer.of(request.user, pk=id), request.data)
        told = {
            "notes": list(report.notes(plan)),
            "files": [report.file_json(merge) for merge in plan.merges],
            "skipped": report.skipped(plan),
            "conflicts": [merge.path for merge in plan.merges if merge.outcome == "conflict"],
        }
        entries, rest = _saved(done) if done else _foreseen(plan)
        plan.steps.clear()  # to make room for the answer
        plan.merges.clear()
        return long_answer("entries", entries, rest | told, 201 if done else 200)


class EntryPdf(FileView):
    @documented(responses={(200, "application/pdf"): bytes})
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        return journal_files.pdf(requested_viewer(request, journal=id), id)
