"""The administrator's page, for backups and forgotten passwords. Being a campaign's keeper gives no access."""

from datetime import timedelta
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST
from rest_framework.exceptions import PermissionDenied, ValidationError

from campaigns.progress import in_pieces
from endtimes.accounts import resets
from endtimes.accounts.models import User
from endtimes.backups import automatic, files, folders
from endtimes.common import links
from endtimes.common.progress import RequestProgress
from endtimes.common.queries import whole_number
from endtimes.server import checkup
from endtimes.web import errors
from endtimes.web.accounts import either

OVERDUE = timedelta(hours=2)


def _require_admin(request: HttpRequest) -> None:
    if not cast(User, request.user).is_admin:
        raise PermissionDenied("That is for the site's administrator.")


def _described(backup: Path) -> dict[str, Any]:
    made = files.made(backup)
    age = timezone.now() - made
    when = "just now" if age < timedelta(minutes=1) else f"{timesince(made)} ago"
    return {"name": backup.name, "size": filesizeformat(backup.stat().st_size), "when": when, "made": made, "age": age}


def _backups() -> dict[str, Any]:
    listed, latest, second = folders.OWN.listed(), automatic.latest(), folders.second()
    last, behind = latest and _described(latest), automatic.is_behind()
    return {
        "backups": [_described(each) for each in listed],
        "folder": folders.OWN.folder,
        "automatic": settings.DAILY_BACKUP,
        "last": last,
        "behind": behind,
        "overdue": behind and last and last["age"] > OVERDUE,
        "second": second and second.folder,
        "copied": second and latest and second.holds(latest),
    }


@either
def page(request: HttpRequest) -> HttpResponse:
    _require_admin(request)
    trouble = checkup.trouble()
    context = _backups() | {
        "accounts": User.objects.order_by("folded_name"),
        "trouble": trouble and checkup.explanation(trouble),
    }
    if "second_folder" in request.POST:
        try:
            automatic.name_second_folder(name := request.POST["second_folder"].strip())
            return redirect(request.path)
        except ValidationError as refusal:
            context["refused"] = {"name": name, "why": " ".join(errors.sentences(refusal.detail))}
    elif request.method == "POST":
        account = get_object_or_404(User, pk=whole_number(request.POST, "account", 0))
        context["reset"] = {"name": account.username, "link": links.public_url(request, resets.path(account))}
    return render(request, "accounts/administration.html", context)


@require_POST
def download(request: HttpRequest) -> FileResponse:
    _require_admin(request)
    moment, progress = folders.moment(), RequestProgress(request)
    with progress.noting_failure():
        file = folders.OWN.back_up("download", moment, progress=progress).open("rb")
    response = FileResponse(file, as_attachment=True, filename=f"endtimes-{moment}.sqlite3")
    response.streaming_content = progress.sending(in_pieces(file, progress))
    return response
