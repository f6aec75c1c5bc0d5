"""Reading a query string, for pages, REST and sockets alike."""

from collections.abc import Collection, Mapping
from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField

from campaigns.log import log_reading
from campaigns.log.periods import periods
from campaigns.visibility.viewer import Viewer


def whole_number(query: Mapping[str, Any], name: str, default: int) -> int:
    text = query.get(name)
    if not text:
        return default
    if not text.isdecimal() or len(text) > 18:
        raise ValidationError({name: ["This is a whole number, 0 or more."]})
    return int(text)


def one_of(query: Mapping[str, Any], name: str, choices: Collection[str]) -> str | None:
    if (chosen := query.get(name) or None) not in (None, *choices):
        raise ValidationError({name: [f"This is one of {', '.join(choices)}."]})
    return chosen


def switch(query: Mapping[str, Any], name: str) -> bool:
    return one_of(query, name, ["true", "false", "1", "0"]) in ("true", "1")


def wants_preview(query: Mapping[str, Any]) -> bool:
    """A bare `?preview` counts."""
    try:
        return BooleanField().to_internal_value(query.get("preview", "false") or "true")
    except ValidationError as refusal:
        raise ValidationError({"preview": refusal.detail}) from None


def log_filter(viewer: Viewer, query: Mapping[str, Any]) -> log_reading.Filter:
    character, session = (whole_number(query, name, 0) or None for name in ("character", "session"))
    kind = one_of(query, "kind", log_reading.KINDS)
    if not session:
        return log_reading.Filter(character, kind)
    downtimes = {each.session: range(each.first, each.last + 1) for each in periods(viewer.campaign) if each.downtime}
    before, after = (downtimes.get(number, range(0)) for number in (session - 1, session))
    return log_reading.Filter(character, kind, session, before, after)


def requested_viewer(request: Any, **campaign: int) -> Viewer:
    """The Viewer for the caller or, if a keeper passes `?as=NAME`, for that member."""
    return Viewer.of(request.user, lock=False, **campaign).through(request.GET.get("as"))
