"""A note as it arrives."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.members import passed_notes
from endtimes.common.queries import requested_viewer


@require_safe
def read(request: HttpRequest, id: int) -> HttpResponse:
    viewer = requested_viewer(request, events=id)
    context = {"note": passed_notes.find(viewer, id), "campaign": viewer.campaign, "viewer": viewer}
    return render(request, "dialogs/passed-note.html", context)
