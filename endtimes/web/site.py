"""Pages that belong to no campaign and no account."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from endtimes.accounts.models import User
from endtimes.server import checkup


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if trouble := checkup.trouble():
        return HttpResponse(f"{trouble.for_anyone}\n", content_type="text/plain", status=503)
    User.objects.exists()  # if the database cannot be read, the answer is a 503
    return HttpResponse("ok\n", content_type="text/plain")


@login_not_required
@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api-docs.html")
