"""The page that brings characters in and takes data out."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.exceptions import ValidationError

from campaigns.actions.common import imports
from campaigns.engine.perform import perform
from campaigns.visibility.viewer import Viewer
from endtimes.common import transfers
from endtimes.common.queries import requested_viewer
from endtimes.common.retries import imported_once, performed_once
from endtimes.web.display import Context, dotted, filled
from endtimes.web.errors import sentences
from endtimes.web.live_pages import render_page
from endtimes.web.rulesets import pages_of
from sheets.fields import Json


def _previewed(viewer: Viewer, c: Json, read: Any) -> Context:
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
        ("Gear", ", ".join(row["name"] for row in c["gear"])),
        ("SAN loss", c.get("san_loss")),
        ("Description", c["description"]),
        ("Private notes", c["private_notes"]),
        (viewer.campaign.worded("Keeper's notes"), c.get("keeper_notes")),
    ]
    return {"name": c["name"], "about": about, "figures": figures, "lines": filled(lines), "notes": read.notes}


@require_http_methods(["GET", "POST"])
def import_characters(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, pk=id)
    if request.method == "GET":
        return render_page(request, "import", viewer)
    sent = {key: request.POST[key] for key in ("text", "edition", "kind", "preview") if request.POST.get(key)}
    try:
        arrivals, preview = transfers.arrivals(viewer, {**sent, "file": request.FILES.getlist("file")})
    except ValidationError as refusal:
        started = request.FILES or sent.get("text", "").strip()
        return render(request, "import/preview.html", {"errors": list(sentences(refusal.detail)) if started else []})
    if preview:
        pairs = zip(imports.previewed(viewer, arrivals), arrivals.characters, strict=True)
        characters = [_previewed(viewer, c, read) for c, read in pairs]
        return render(request, "import/preview.html", {"errors": [], "arrivals": arrivals, "characters": characters})
    done = performed_once(request, partial(perform, request.user, imports.IMPORT, id, {"arrivals": arrivals}))
    made = done.event.details.result["characters"]
    return HttpResponseClientRedirect(reverse("sheet", args=made) if len(made) == 1 else reverse("table", args=[id]))


@require_POST
def import_campaign(request: HttpRequest) -> HttpResponse:
    if not (file := request.FILES.get("file")):
        raise ValidationError({"file": ["Choose the file that a campaign was exported to."]})
    return redirect(imported_once(request, file).campaign)


@require_safe
def download(request: HttpRequest, id: int, file: transfers.Download, of: str) -> HttpResponseBase:
    return file(requested_viewer(request, **{of: id}), id)
