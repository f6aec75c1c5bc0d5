"""What the schema's generator loads when it runs. It adds what all calls share: errors, `as`, and no unknown keys."""

from threading import Lock
from typing import Any

from drf_spectacular.extensions import (
    OpenApiAuthenticationExtension,
    OpenApiSerializerExtension,
    OpenApiSerializerFieldExtension,
)
from drf_spectacular.utils import extend_schema

from campaigns.actions.common.settings import GameTimeField
from endtimes.api.access import BearerAuthentication
from endtimes.api.schema import AS, DOCUMENTED
from sheets.fields import Strict

ONE_AT_A_TIME = Lock()
ANY_CALL = {
    "400": "A bad value or an unknown key. The body names the field, or has `detail`.",
    "401": "There is no token, or it is unknown.",
    "403": "You may not do that, or the token can only read.",
    "404": "It does not exist, or you may not see it.",
    "429": "Too many requests in a minute.",
}
VIEWING_AS = {"in": "query", "name": AS.name, "schema": {"type": "string"}, "description": AS.description}
A_WRITE = {
    "409": "It has been overtaken, or the `Idempotency-Key` was used for another request.",
    "412": "`If-Match` is stale.",
    "413": "The body is too large.",
    "415": "The body is not of a type that this call reads.",
    "507": "The server's disk is full.",
}


def annotated(endpoints: list[Any]) -> list[Any]:
    with ONE_AT_A_TIME:
        while DOCUMENTED:
            method, arguments = DOCUMENTED.popitem()
            extend_schema(**arguments)(method)
    return endpoints


def described(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    body = {"application/json": {"schema": {"type": "object"}}}
    result["components"]["responses"] = {
        status: {"description": text, "content": body} for status, text in (ANY_CALL | A_WRITE).items()
    }
    for path, operations in result["paths"].items():
        if "get" in operations and "{id}" in path:  # whatever is in one campaign
            operations["get"]["parameters"].append(VIEWING_AS)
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


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
