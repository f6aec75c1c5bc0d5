"""The dialog in which a keeper overrules a result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from rest_framework.exceptions import NotFound

from campaigns.engine.revisions import corrections
from campaigns.log import log_entries
from campaigns.models import Event
from campaigns.visibility.viewer import Viewer
from endtimes.api.events import OverruleInputs
from endtimes.web.dialogs.actions import revise

OUTCOMES = {"": "As rolled", "critical": "Critical", "success": "Success", "failure": "Failure", "fumble": "Fumble"}
CHECKS = {"": "As rolled", "true": "Passed", "false": "Failed"}


@require_http_methods(["GET", "POST"])
def overrule(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "POST":
        form = OverruleInputs(
            data={key: value for key, value in request.POST.dict().items() if value and key != "real_dice"}
        )
        form.is_valid(raise_exception=True)
        return revise(request, id, corrections.overrule, **form.validated_data)
    viewer = Viewer.of(request.user, events=id)
    viewer.require_keeper("overrule a result")
    event = Event.objects.get(pk=id)
    if not (open_to := corrections.overrulable(event)):
        raise NotFound("This event has no result to overrule.")
    lines = [line for line in log_entries.LogEntry(viewer, event).lines if line.id in open_to]
    group = corrections.of_a_group(event)
    context = {"lines": lines, "open_to": open_to, "group": group, "outcomes": OUTCOMES, "checks": CHECKS}
    return render(request, "dialogs/overrule.html", context)
