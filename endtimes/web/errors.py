"""Refusals and failures, in words: as a page, in the dialog of an open page, or as JSON."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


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
    template = "dialogs/problem.html" if "HX-Request" in request.headers else "problem.html"
    return HttpResponse(render_to_string(template, {"message": message, "status": status}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return problem(request, 400, "This site does not go by that name. Start it with --lan, or set ENDTIMES_URL.")
    if isinstance(exception, RequestDataTooBig):
        return problem(request, 413, f"A form holds at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes.")
    return problem(request, 400, "That request could not be understood.")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return problem(request, 404, "There is nothing here, or nothing that you may see.")


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, 500, "Something broke on the server, and nothing was saved. Its log has the details.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, "This page is out of date, or cookies are off. Reload it and try again.")


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    return problem(request, 429, "Too many wrong passwords. Try again in ten minutes.")
