"""The site's administrator sees to backups and forgotten passwords. Keeping a table gives no such right."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.views.decorators.http import require_POST
from rest_framework.exceptions import PermissionDenied

from endtimes import links
from endtimes.accounts import resets
from endtimes.accounts.models import User
from endtimes.backups import shelf
from endtimes.queries import whole_number
from endtimes.web.accounts import either

OVERDUE = timedelta(days=2)


def _require_admin(request: HttpRequest) -> None:
    if not cast(User, request.user).is_admin:
        raise PermissionDenied("That is for the site's administrator.")


def _described(backup: Path) -> dict[str, Any]:
    file = backup.stat()
    return {
        "name": backup.name,
        "size": filesizeformat(file.st_size),
        "made": datetime.fromtimestamp(file.st_mtime, UTC),
    }


@either
def page(request: HttpRequest) -> HttpResponse:
    _require_admin(request)
    backups = [_described(each) for each in shelf.listed()]
    context: dict[str, Any] = {
        "accounts": User.objects.order_by("folded_name"),
        "backups": backups,
        "folder": shelf.FOLDER,
        "daily": settings.DAILY_BACKUP,
        "overdue": bool(backups) and timezone.now() - backups[0]["made"] > OVERDUE,
    }
    if request.method == "POST":
        account = get_object_or_404(User, pk=whole_number(request.POST, "account", 0))
        context["reset"] = {"name": account.username, "link": links.public_url(request, resets.path(account))}
    return render(request, "accounts/administration.html", context)


@require_POST
def download(request: HttpRequest) -> FileResponse:
    _require_admin(request)
    moment = shelf.moment()
    return FileResponse(
        shelf.keep("download", moment).open("rb"), as_attachment=True, filename=f"endtimes-{moment}.sqlite3"
    )
