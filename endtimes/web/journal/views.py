"""The journal's pages."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.actions.common.journal import EDIT
from campaigns.journal import journal_access, links, representation
from campaigns.models import JournalEntry
from campaigns.visibility.viewer import Viewer
from endtimes.common import pictures
from endtimes.common.queries import requested_viewer
from endtimes.web.character.fields import save_field
from endtimes.web.journal.contexts import under_an_entry
from endtimes.web.live_pages import render_page
from endtimes.web.prose.markdown import illustrated


@require_safe
def entries(request: HttpRequest, id: int) -> HttpResponse:
    return render_page(request, "journal", Viewer.of(request.user, pk=id))


@require_http_methods(["GET", "POST"])
def entry(request: HttpRequest, id: int) -> HttpResponse:
    viewer = Viewer.of(request.user, journal=id)
    if request.method == "GET":
        return render_page(request, "entry", viewer, id)
    return save_field(
        request,
        EDIT,
        viewer.campaign.pk,
        lambda viewer: representation.entries_json(viewer, [journal_access.find(viewer, id)])[0],
        entry=id,
    )


@require_POST
def add_picture(request: HttpRequest, id: int) -> HttpResponse:
    pictures.illustrate(request, id)
    return HttpResponse(status=204)


@require_safe
def picture(request: HttpRequest, id: int, picture: int) -> HttpResponse:
    return pictures.illustration(request, id, picture)


def _to_read(request: HttpRequest, template: str, viewer: Viewer, entry: JournalEntry) -> HttpResponse:
    html = illustrated(viewer, entry, links.targets_of(viewer, entry))
    context = {"viewer": viewer, "campaign": viewer.campaign, "journal_entry": entry, "html": html}
    return render(request, template, context | under_an_entry(viewer, entry))


@require_safe
def handout(request: HttpRequest, id: int) -> HttpResponse:
    viewer = requested_viewer(request, journal=id)
    return _to_read(request, "dialogs/handout.html", viewer, journal_access.find(viewer, id))


@require_safe
def beside(request: HttpRequest, id: int) -> HttpResponse:
    """For static/js/beside.js."""
    viewer = Viewer.of(request.user, journal=id)
    entry = journal_access.find(viewer, id)
    viewer.require_keeper("open an entry beside the scene")
    return _to_read(request, "entry/beside.html", viewer, entry)


@require_safe
def names(request: HttpRequest, id: int) -> HttpResponse:
    viewer = requested_viewer(request, pk=id)
    return JsonResponse({"names": links.offered(viewer, request.GET.get("q", ""))})


@require_safe
def backlinks(request: HttpRequest, id: int) -> HttpResponse:
    """A character's. They are fetched on demand, so that a sheet needs no query for them."""
    viewer = requested_viewer(request, seats=id)
    seat = viewer.seat(id)
    return render(request, "dialogs/backlinks.html", {"name": str(seat), "backlinks": links.backlinks(viewer, seat)})
