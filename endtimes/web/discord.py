"""The Discord panel of a campaign's settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from rest_framework.exceptions import ValidationError

from campaigns.visibility.viewer import Viewer
from endtimes.discord import webhooks
from endtimes.web.errors import sentences
from endtimes.web.live_pages import render_page
from endtimes.web.reversing import url


@sensitive_post_parameters("url")
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest, id: int) -> HttpResponse:
    (viewer := Viewer.of(request.user, pk=id)).require_keeper(webhooks.KEEPERS_ONLY)
    try:
        if "stop" in request.POST:
            webhooks.disconnect(request.user, id)
        elif request.method == "POST":
            webhooks.connect(request.user, id, request.POST.get("url", ""))
    except ValidationError as refusal:
        page = render_page(request, "settings", viewer, webhook_error=next(sentences(refusal.detail)))
        page.status_code = 400
        return page
    return redirect(url("settings", id) + "#discord")
