"""Serves the OpenAPI schema, and adds what all calls share: error responses, and no unknown keys."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiSerializerExtension, OpenApiSerializerFieldExtension

from campaigns.actions.common.settings import GameTimeField
from endtimes.api.encoding import encode
from sheets.fields import Strict

ANY_CALL = {
    "400": "A bad value or an unknown key. The body names the field, or has `detail`.",
    "401": "There is no token, or it is unknown.",
    "403": "You may not do that, or the token can only read.",
    "404": "It does not exist, or you may not see it.",
    "429": "Too many requests in a minute.",
}
A_WRITE = {
    "409": "It has been overtaken, or the `Idempotency-Key` was used for another request.",
    "412": "`If-Match` is stale.",
    "413": "The body is too large.",
    "415": "The body is not of a type that this call reads.",
    "507": "The server's disk is full.",
}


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


def described(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    body = {"application/json": {"schema": {"type": "object"}}}
    result["components"]["responses"] = {
        status: {"description": text, "content": body} for status, text in (ANY_CALL | A_WRITE).items()
    }
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for status in ANY_CALL | ({} if method == "get" else A_WRITE):
                operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{status}"})
    return result


class NoOtherKeys(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Strict
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {**auto_schema._map_basic_serializer(self.target, direction), "additionalProperties": False}


class NumberOrFormula(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = "campaigns.rulebook.serializers.DefaultField"

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {"oneOf": [{"type": "integer"}, {"type": "string"}]}


class TimeWithNoZone(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = GameTimeField

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {"type": "string", "example": "2047-03-14T23:40:00"}
