"""Lists. A page starts after an id or a sequence number, so nothing is skipped when the list changes meanwhile."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from endtimes.common.links import public_url
from endtimes.common.queries import whole_number

PAGE = 100
M = TypeVar("M", bound=Model)


def page_by_cursor(request: Request, found: Sequence[tuple[int, Any]]) -> Response:
    """Pass up to PAGE + 1 items, each after its cursor: the extra one shows that there is a next page."""
    more = len(found) > PAGE and replace_query_param(request.get_full_path(), "after", found[PAGE - 1][0])
    results = [item for _, item in found[:PAGE]]
    return Response({"results": results, "next": public_url(request._request, more) if more else None})


def page(request: Request, found: Sequence[dict[str, Any]], cursor: str = "id") -> Response:
    return page_by_cursor(request, [(item[cursor], item) for item in found])


def asked_for(request: Request, rows: QuerySet[M], by: str = "pk") -> QuerySet[M]:
    after = whole_number(request.query_params, "after", 0)
    return rows.filter(**{f"{by}__gt": after}).order_by(by)[: PAGE + 1]


def page_of(request: Request, rows: QuerySet[M], as_json: Callable[[M], dict[str, Any]], by: str = "pk") -> Response:
    return page(request, [as_json(row) for row in asked_for(request, rows, by)])
