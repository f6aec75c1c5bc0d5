"""Reading a query string, for pages, REST and sockets alike."""

from collections.abc import Mapping
from typing import Any

from rest_framework.exceptions import ValidationError

from campaigns import browsing


def whole_number(query: Mapping[str, Any], name: str, default: int) -> int:
    text = query.get(name)
    if not text:
        return default
    if not text.isdecimal() or len(text) > 18:
        raise ValidationError({name: ["This is a whole number, 0 or more."]})
    return int(text)


def log_filter(query: Mapping[str, Any]) -> browsing.Filter:
    if (kind := query.get("kind") or None) not in (None, *browsing.KINDS):
        raise ValidationError({"kind": [f"This is one of {', '.join(browsing.KINDS)}."]})
    return browsing.Filter(whole_number(query, "character", 0) or None, kind, whole_number(query, "session", 0) or None)
