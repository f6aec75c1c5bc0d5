from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from rest_framework.exceptions import APIException, NotFound
from rest_framework.permissions import SAFE_METHODS

from endtimes.accounts import rate
from endtimes.server.checkup import watch
from endtimes.web import errors
from endtimes.web.htmx import from_htmx


class SameMethodRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class SlashMiddleware(CommonMiddleware):
    """Adds a missing final slash by a 308. After a 301, a client repeats its POST as a GET, which may succeed."""

    response_redirect_class = SameMethodRedirect


class PageMiddleware:
    """Requires sign-in unless a view opts out, turns API exceptions into error pages, and disables caching."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method not in SAFE_METHODS and (trouble := watch.trouble()):
            return errors.problem(request, 503, trouble.for_anyone)  # the write would be lost
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        # Django's `login_not_required` sets this. DRF's views have it too, and check their tokens themselves.
        if not getattr(view, "login_required", True):
            return None
        if not request.user.is_authenticated:
            if from_htmx(request):
                return errors.signed_out(request)
            return redirect_to_login(request.get_full_path())
        if (sender := request.META.get("HTTP_X_ACCOUNT")) and sender != request.user.mark:
            return errors.problem(
                request, 401, "Someone else has signed in on this browser. Sign in again as yourself."
            )
        try:
            rate.count_request(request.user.pk)
        except APIException as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, APIException):
            return None
        if error.detail == NotFound.default_detail:
            return errors.not_found(request)
        return errors.problem(request, error.status_code, " ".join(errors.sentences(error.detail)))
