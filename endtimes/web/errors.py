"""Refusals and failures, in words: as a page, in the dialog of an open page, or as JSON."""

import errno
import sys
from collections.abc import Iterator
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from endtimes.server.checkup import watch
from endtimes.web.htmx import HtmxRequest, from_htmx

DISK_FULL = "The server's disk is full, or cannot be written to, so this was not saved. Free some space and try again."
NO_DATABASE = "The database cannot be reached just now. Try again in a moment."
HEADINGS = {
    403: "Not allowed",
    404: "Not found",
    429: "Slow down",
    500: "Something broke",
    503: "Back soon",
    507: "The disk is full",
}


def sentences(detail: Any) -> Iterator[str]:
    """Every message in one of DRF's nested error details."""
    if isinstance(detail, dict | list):
        for each in detail.values() if isinstance(detail, dict) else detail:
            yield from sentences(each)
    else:
        yield str(detail)


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": message}, status=status)
    template = "dialogs/problem.html" if from_htmx(request) else "problem.html"
    html = render_to_string(
        template, {"message": message, "status": status, "heading": HEADINGS.get(status, "That did not work")}
    )
    return HttpResponse(html, status=status, headers={"X-Problem": "1"})  # tells the JS to keep the open form


def refused_early(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """For a request that the server refuses before Django's middleware has seen it."""
    cast(HtmxRequest, request).htmx = HtmxDetails(request)
    return problem(request, status, message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return problem(request, 400, "This site does not go by that name. Start it with --lan, or set ENDTIMES_URL.")
    if isinstance(exception, RequestDataTooBig):
        return problem(request, 413, f"A form holds at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes.")
    if isinstance(exception, TooManyFilesSent):
        return problem(
            request, 400, f"A request holds at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files. Zip them."
        )
    return problem(request, 400, "That request could not be understood.")


def signed_out(request: HttpRequest) -> HttpResponse:
    return problem(request, 401, "You have been signed out. Sign in again, then try once more.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "That is not yours to do.")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return problem(request, 404, "There is nothing here, or nothing that you may see.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django has logged the error, and is still handling it."""
    error = sys.exception()
    watch.hear_of(error)
    return problem(request, *explained(error))


def explained(error: BaseException | None) -> tuple[int, str]:
    """The status and the words for a failure that is not the sender's fault."""
    if trouble := watch.trouble():
        return 503, trouble.for_anyone
    if _disk_is_full(error):
        return 507, DISK_FULL
    if isinstance(error, OperationalError):
        return 503, NO_DATABASE
    return 500, "Something broke on the server. Its log has the details."


def _disk_is_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    cause = error and error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    return code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if from_htmx(request) and not request.user.is_authenticated:
        return signed_out(request)
    return problem(request, 403, "This page is out of date, or cookies are off. Reload it and try again.")


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    return problem(request, 429, "Too many wrong passwords. Try again in ten minutes.")
