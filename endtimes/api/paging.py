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


def page(request: Request, found: Sequence[dict[str, Any]], cursor: str = "id") -> Response:
    """Pass up to PAGE + 1 items in `found`: the extra one shows that there is a next page."""
    more = len(found) > PAGE and replace_query_param(request.get_full_path(), "after", found[PAGE - 1][cursor])
    return Response({"results": found[:PAGE], "next": public_url(request._request, more) if more else None})


def page_of(request: Request, rows: QuerySet[M], as_json: Callable[[M], dict[str, Any]], by: str = "pk") -> Response:
    after = whole_number(request.query_params, "after", 0)
    return page(request, [as_json(row) for row in rows.filter(**{f"{by}__gt": after}).order_by(by)[: PAGE + 1]])
