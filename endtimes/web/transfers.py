"""The page that brings characters in and takes data out."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.exceptions import ValidationError

from campaigns.actions.common import imports
from campaigns.engine.perform import perform
from campaigns.visibility.viewer import Viewer
from endtimes.common import corrections, transfers
from endtimes.common.progress import latest
from endtimes.common.queries import requested_viewer
from endtimes.common.retries import imported_once, performed_once
from endtimes.web.display import Context, dotted, filled
from endtimes.web.errors import sentences
from endtimes.web.live_pages import render_page
from endtimes.web.rulesets import pages_of
from sheets.fields import Json
from sheets.formats.reading import Imported


def _previewed(viewer: Viewer, c: Json, read: Imported) -> Context:
    """One character of an import, from its JSON and from what was `read` in the file."""
    figures, lines = pages_of(viewer.campaign).imported(c)
    kind = "NPC, hidden until you show it" if c["kind"] == "npc" else "player character"
    about = dotted(
        c["occupation"],
        c["age"] and f"age {c['age']}",
        "creature" if c.get("creature") else kind,
        read.edition and ("7th edition" if read.edition == 7 else "5th or 6th edition"),
        read.portrait and "with a portrait",
    )
    lines += [
        ("Gear", ", ".join(row["name"] + f" ×{row['quantity']}" * (row["quantity"] != 1) for row in c["gear"])),
        ("SAN loss", c.get("san_loss")),
        ("Description", c["description"]),
        ("Private notes", c["private_notes"]),
        (viewer.campaign.worded("Keeper's notes"), c.get("keeper_notes")),
    ]
    doubted = {doubt.about for doubt in read.doubts}
    fields = [(label.lower(), label, figure, label.lower() in doubted) for label, figure in figures]
    return {"about": about, "figures": fields, "lines": filled(lines)}


def _preview(request: HttpRequest, viewer: Viewer, arrivals: imports.Arrivals, errors: list[str]) -> HttpResponse:
    """A character that is left out keeps its place, so that it can be taken back."""
    sheets = imports.previewed(viewer, imports.Arrivals([each.character for each in arrivals.found]))
    characters: list[Context] = [
        {"key": key, "read": read, "left_out": left_out} | _previewed(viewer, c, read)
        for (key, read, left_out), c in zip(arrivals.found, sheets, strict=True)
    ]
    doubted = [each for each in characters if each["read"].doubts and not each["left_out"]]
    shown = {"errors": errors, "arrivals": arrivals, "characters": characters, "doubted": doubted}
    return render(request, "import/preview.html", shown | {"typed": request.POST})


@require_http_methods(["GET", "POST"])
def import_characters(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    if request.method == "GET":
        return render_page(request, "import", viewer)
    sent = {key: request.POST[key] for key in ("text", "edition", "kind", "preview") if request.POST.get(key)}
    fixes, errors = corrections.from_form(request.POST)
    try:
        arrivals, preview = transfers.arrivals(viewer, {**sent, "file": request.FILES.getlist("file")}, fixes)
    except ValidationError as refusal:
        started = request.FILES or sent.get("text", "").strip()
        errors = list(sentences(refusal.detail)) if started else []
        if "corrections" not in refusal.detail:
            return render(request, "import/preview.html", {"errors": errors})
        for file in request.FILES.getlist("file"):  # show it uncorrected, with what was typed still in its fields
            file.seek(0)
        arrivals, preview = transfers.arrivals(viewer, {**sent, "file": request.FILES.getlist("file")})
    if preview or errors or not arrivals.characters:
        return _preview(request, viewer, arrivals, errors)
    done = performed_once(request, partial(perform, request.user, imports.IMPORT, id, {"arrivals": arrivals}))
    made = done.event.details.result["characters"]
    return HttpResponseClientRedirect(reverse("sheet", args=made) if len(made) == 1 else reverse("table", args=[id]))


@require_POST
def import_campaign(request: HttpRequest) -> HttpResponse:
    if not (file := request.FILES.get("file")):
        raise ValidationError({"file": ["Choose the file that a campaign was exported to."]})
    return redirect(imported_once(request, file).campaign)


@require_safe
def download(request: HttpRequest, id: int, file: transfers.File, of: str) -> HttpResponseBase:
    return file(request, requested_viewer(request, **{of: id}), id)


@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    return JsonResponse(latest(request.user, request.GET.get("of", "")), safe=False)
