"""What a keeper has shown the players, as a dialog and as a picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.journal import showing
from endtimes.common import pictures
from endtimes.common.queries import requested_viewer


@require_safe
def shown(request: HttpRequest, id: int) -> HttpResponse:
    return render(request, "dialogs/shown.html", {"shown": showing.find(requested_viewer(request, events=id), id)})


@require_safe
def picture(request: HttpRequest, id: int) -> HttpResponse:
    return pictures.shown(request, id)
