"""Serves the OpenAPI schema."""

from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from endtimes.api.encoding import encode


@cache
def _generated() -> bytes:
    """Generating the schema takes a second and most sites never need it, so import and run it on first use."""
    from drf_spectacular.generators import SchemaGenerator

    return encode(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


@csrf_exempt
@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_generated(), "application/json")
