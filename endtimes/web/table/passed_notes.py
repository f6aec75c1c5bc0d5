"""A note as it arrives."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.members import passed_notes
from campaigns.visibility.viewer import Viewer
from endtimes.common.queries import requested_viewer
from endtimes.web.reversing import url
from sheets.fields import Json


def to_catch_up_on(viewer: Viewer) -> list[Json]:
    """For a socket's first message. static/js/alerts.js opens those that the device has not shown."""
    return [
        {"id": note.event.pk, "address": url("passed-note", note.event.pk), "passed": note.passed}
        for note in passed_notes.received_lately(viewer)
    ]


@require_safe
def read(request: HttpRequest, id: int) -> HttpResponse:
    viewer = requested_viewer(request, events=id)
    context = {"note": passed_notes.find(viewer, id), "campaign": viewer.campaign, "viewer": viewer}
    return render(request, "dialogs/passed-note.html", context)
