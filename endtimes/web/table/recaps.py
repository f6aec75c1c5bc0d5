"""A game session's recap, and its "Previously"."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.actions.common.sessions import EDIT_SESSION
from campaigns.log import game_sessions
from campaigns.visibility.viewer import Viewer
from endtimes.web.character.fields import save_field
from endtimes.web.live_pages import render_page
from endtimes.web.prose.markdown import told_before


@require_http_methods(["GET", "POST"])
def recap(request: HttpRequest, id: int, session: int) -> HttpResponse:
    if request.method == "GET":
        return render_page(request, "recap", Viewer.of(request.user, pk=id), session)
    return save_field(request, EDIT_SESSION, id, partial(game_sessions.written_json, number=session), session=session)


@require_safe
def previously(request: HttpRequest, id: int, session: int) -> HttpResponse:
    """It opens by itself and is read aloud, so even a keeper's has no secrets in it."""
    viewer = Viewer.of(request.user, pk=id)
    found = game_sessions.find(viewer.campaign, session)
    context = {
        "session": found,
        "name": game_sessions.name(session, found.title),
        "html": told_before(viewer, found, with_secrets=False),
    }
    return render(request, "dialogs/previously.html", context)
