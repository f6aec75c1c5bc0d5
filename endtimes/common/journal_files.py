"""The journal's import and its PDFs, for pages and REST alike."""

from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ValidationError

from campaigns.actions.common.journal_imports import IMPORT
from campaigns.engine.perform import Done, perform
from campaigns.errors import Unchanged
from campaigns.journal import journal_access, pdfs
from campaigns.journal.vault import uploads
from campaigns.journal.vault.merging import Answer
from campaigns.journal.vault.planning import Plan
from campaigns.progress import Progress
from campaigns.visibility.viewer import Viewer
from endtimes.common.progress import RequestProgress
from endtimes.common.queries import wants_preview
from endtimes.common.retries import performed_once
from rules.core.refusal import Refusal
from sheets.fields import Strict, choice, flag


def _paths(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False, help_text=help_text)


class JournalImportInputs(Strict):
    """As multipart. Each list is its field, repeated."""

    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        error_messages=dict.fromkeys(("required", "empty"), "Choose a zip, a folder or some files."),
        help_text="A zip, or several files.",
    )
    path = _paths("For loose files that are in folders: each one's path, in the same order.")
    preview = flag(help_text="Save nothing.")
    keep = _paths("The paths of the conflicts in which what is here wins.")
    replace = _paths("The paths of the conflicts in which the file wins.")
    conflicts = choice(["keep", "replace"], help_text="The answer to all other conflicts.")

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if sent.get("path") and len(sent["path"]) != len(sent["file"]):
            raise ValidationError({"path": ["Give one path for each file, or none."]})
        if both := set(sent.get("keep", [])) & set(sent.get("replace", [])):
            raise ValidationError({"keep": [f"{min(both)} is also in `replace`."]})
        return sent


def imported(request: Any, viewer: Viewer, data: Any) -> tuple[Plan, Done | None]:
    """There is no event for a preview, or if the files change nothing."""
    viewer.require_keeper("import files into the journal")
    progress = RequestProgress(request)
    with progress.noting_failure():
        plan, done = _imported(request, viewer, data, progress)
    progress.finish("The files are in the journal." if done else "The files were read, and nothing was saved.")
    return plan, done


def _imported(request: Any, viewer: Viewer, data: Any, progress: Progress) -> tuple[Plan, Done | None]:
    form = JournalImportInputs(data=data)
    form.is_valid(raise_exception=True)
    sent, plan, saved = form.validated_data, None, False
    sides: dict[str, Answer] = {"keep": "here", "replace": "file"}
    answers = {path: side for key, side in sides.items() for path in sent.get(key, [])}
    names = sent.get("path") or [file.name for file in sent["file"]]

    def save() -> Done:
        nonlocal saved
        done = perform(request.user, IMPORT, viewer.campaign.pk, {"plan": plan})
        saved = True
        return done

    try:
        upload = uploads.unpacked(list(zip(names, sent["file"], strict=True)))
        preview = sent.get("preview") or wants_preview(request.GET)
        plan = Plan(viewer, upload, store=not preview, progress=progress)
        plan.work_out(answers, sides.get(sent.get("conflicts")))
        _require_something(plan)
        if not plan.store:
            return plan, None
        progress.report("Saving")
        return plan, performed_once(request, save)
    except Unchanged:
        assert plan
        return plan, None
    except Refusal as refusal:
        raise ValidationError({"file": [str(refusal)]}) from None
    finally:
        if plan and not saved:
            plan.discard()


def _require_something(plan: Plan) -> None:
    if not plan.merges:
        causes = [f"{path}: {cause}" for path, cause in plan.upload.skipped.items()]
        raise ValidationError({"file": ["There is nothing in it that can come in.", *causes[:20]]})


def pdf(viewer: Viewer, entry_id: int) -> StreamingHttpResponse:
    """Only as a download: a PDF can hold scripts, so it must never be shown as a page of this site."""
    entry = journal_access.find(viewer, entry_id)
    if not entry.pdf:
        raise NotFound
    name = " ".join(entry.title.removesuffix(".pdf").split()) + ".pdf"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "Cache-Control": "private, no-cache",
    }
    return StreamingHttpResponse(pdfs.content(entry), "application/pdf", headers=headers)
