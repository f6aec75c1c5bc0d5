"""Paging through a search, for Find and REST alike."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from campaigns.search.results import Place
from endtimes.common.queries import whole_number


def start_of(query: Mapping[str, Any]) -> Place:
    return Place(whole_number(query, "skip", 0), whole_number(query, "before", 0))


def address_of(request: HttpRequest, page: Place) -> str:
    return f"{request.path}?{urlencode(request.GET.dict() | asdict(page))}"
