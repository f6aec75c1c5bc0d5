"""The page that brings files into the journal, and an entry's PDF."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from rest_framework.exceptions import ValidationError

from campaigns.errors import Conflict
from campaigns.journal.vault import report
from campaigns.journal.vault.merging import Merge
from campaigns.journal.vault.planning import Plan
from campaigns.visibility.viewer import Viewer
from endtimes.common import journal_files
from endtimes.common.queries import requested_viewer
from endtimes.web.display import Context, dotted
from endtimes.web.errors import sentences
from endtimes.web.live_pages import render_page
from rules.core import clock

GROUPS = {"updated": "Updated", "kept": "Kept as it is here", "new": "New", "deleted": "Deleted here"}


def _row(merge: Merge) -> Context:
    values, note = merge.in_file, merge.match.note
    pictures = sum(each.id is not None for each in merge.pictures)
    what = dotted(
        "NPC" if merge.is_character else values["kind"].capitalize(),
        note.pdf and "PDF",
        pictures and clock.counted(pictures, "pictures"),
        merge.path,
    )
    row = {"title": merge.title, "path": merge.path, "what": what, "shared": merge.changes_what_players_see}
    return row | {"about": report.about(merge), "remarks": report.remarks(merge), "sides": report.sides(merge)}


def _summary(plan: Plan) -> Context:
    rows = {key: [_row(each) for each in plan.merges if each.outcome == key] for key in (*GROUPS, "conflict")}
    counts = {
        "new": len(rows["new"]),
        "updated": len(rows["updated"]),
        "changed on both sides": len(rows["conflict"]),
        "unchanged": sum(each.outcome in ("unchanged", "deleted", "kept") for each in plan.merges),
        "skipped": len(plan.upload.skipped),
    }
    return {
        "counts": ", ".join(f"{count:,} {words}" for words, count in counts.items() if count),
        "conflicts": rows["conflict"],
        "groups": [(heading, rows[key]) for key, heading in GROUPS.items() if rows[key]],
        "skipped": report.skipped(plan),
        "changes_something": bool(plan.steps or rows["conflict"]),
    }


@require_http_methods(["GET", "POST"])
def import_journal(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    viewer.require_keeper("import files into the journal")
    if request.method == "GET":
        return render_page(request, "journal-import", viewer)
    sent = {key: request.POST.getlist(key) for key in ("keep", "replace")} | {"file": request.FILES.getlist("file")}
    try:
        plan, done = journal_files.imported(request, viewer, sent | {"preview": "preview" in request.POST})
    except (ValidationError, Conflict) as refusal:
        return render(request, "journal-import/refused.html", {"errors": list(sentences(refusal.detail))}, status=400)
    context = {"campaign": viewer.campaign, "event": done and done.pk}
    return render(request, "journal-import/preview.html", context | _summary(plan))


@require_safe
def pdf(request: HttpRequest, id: int) -> StreamingHttpResponse:
    return journal_files.pdf(requested_viewer(request, journal=id), id)
