from typing import cast

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For the type checker: django-htmx's middleware adds `htmx` to every request."""

    htmx: HtmxDetails


def from_htmx(request: HttpRequest) -> bool:
    return bool(cast(HtmxRequest, request).htmx)
