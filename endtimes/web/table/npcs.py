"""The page that lists and searches the NPCs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.search import cast
from campaigns.visibility.viewer import Viewer
from endtimes.common.queries import whole_number
from endtimes.web.htmx import from_htmx
from endtimes.web.live_pages import render_page
from endtimes.web.table import roster

PAGE_LENGTH = 40


@require_safe
def search_npcs(request: HttpRequest, id: int) -> HttpResponse:
    """The list depends on what is typed, so the socket cannot send it. The page fetches it after each live update."""
    viewer, sent = Viewer.of(request.user, pk=id), request.GET
    if not from_htmx(request):
        return render_page(request, "cast", viewer)
    viewer = viewer.through(sent.get("as"))
    found, start = cast.npcs(viewer, sent.get("q", ""), sent.get("shelf", "")), whole_number(sent, "start", 0)
    viewer.roster.fetch(shown := found[start : start + PAGE_LENGTH])
    context = {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "rows": roster.rows(viewer, [viewer.roster.seats[pk] for pk in shown]),
        "deleted": viewer.is_keeper and sent.get("shelf") == "deleted",
        "found": len(found),
        "next": start + PAGE_LENGTH if start + PAGE_LENGTH < len(found) else None,
    }
    return render(request, "npcs/list.html", context)
