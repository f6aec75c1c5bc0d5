"""Saving one field. The request includes the old value, so that someone else's change is reported as a conflict."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework import serializers
from rest_framework.exceptions import APIException

from campaigns.engine.action import Action
from campaigns.engine.perform import Done, perform
from campaigns.errors import Conflict, Unchanged
from campaigns.visibility.viewer import Viewer
from endtimes.common.retries import once
from endtimes.web.display import field_text
from endtimes.web.errors import sentences
from sheets.fields import Json, Strict

GONE = "This is no longer on the sheet."


def _value_at(json: Any, keys: list[str]) -> Any:
    for key in keys:
        json = {row["id"]: row for row in json} if isinstance(json, list) else json
        if not isinstance(json, dict) or key not in json:
            raise serializers.ValidationError(GONE)
        json = json[key]
    return json


def _patch(field: Any, keys: list[str], text: str) -> Any:
    """The edit that puts `text` at a path such as `skills.dodge.value`."""
    match field, keys:
        case serializers.ListSerializer(), [row_id, *rest] if rest:
            return [{"id": row_id} | _patch(field.child, rest, text)]
        case Strict(), [key, *rest] if key in (inner := field.declared() or field.fields):
            return {key: _patch(inner[key], rest, text)}
        case serializers.BaseSerializer(), _:
            raise serializers.ValidationError(GONE)
        case serializers.ListField(), _:
            return [item for item in text.split(",") if item.strip()]
        case serializers.IntegerField(), _:
            text = text.strip().removesuffix("%").replace("−", "-")
    return None if field.allow_null and not text.strip() else text


def _same(text: str, value: Any) -> bool:
    """Ignore line endings, which browsers change, and outer spaces, which a save trims."""
    return text.strip().splitlines() == field_text(value).strip().splitlines()


class SavedBefore(Conflict):
    """This very save has been carried out already."""


def _saved_before(event_id: int) -> Done:
    raise SavedBefore("This has been saved already.")


def _save(request: HttpRequest, edit: Callable[..., Done], expect: Callable[[Viewer], None]) -> Viewer:
    """If a save's answer is lost, the page sends it again. Finding its own value there, even tidied, is no conflict."""
    try:
        return once(request, partial(edit, expect=expect), _saved_before).viewer
    except Conflict:
        with transaction.atomic():
            edit()  # raises Unchanged for such a retry; otherwise the `raise` rolls it back
            raise


def save_field(
    request: HttpRequest, action: Action, id: int, current: Callable[[Viewer], Json], **also: int
) -> HttpResponse:
    keys, text = request.POST.get("path", "").split("."), request.POST.get("value", "")

    def expect(viewer: Viewer) -> None:
        theirs = _value_at(current(viewer), keys)
        if not _same(request.POST.get("was", ""), theirs) and not _same(text, theirs):
            raise Conflict("Someone else has changed this meanwhile.", theirs=field_text(theirs))

    try:
        try:
            patch = _patch(action.inputs(), keys, text) | also
            viewer = _save(request, partial(perform, request.user, action, id, patch), expect)
        except Unchanged:
            viewer, _ = action.viewer_and_seat(request.user, id)
    except SavedBefore:
        # And changed or undone since. The page has not seen that, so a further save from it must conflict.
        return render(request, "fields/saved.html", {"value": text, "seq": 0})
    except APIException as refusal:
        note = {"message": " ".join(sentences(refusal.detail)), **getattr(refusal, "facts", {})}
        return render(request, "fields/refused.html", note, status=refusal.status_code)
    with suppress(APIException):  # the saver may no longer see the field, as after giving a character away
        text = field_text(_value_at(current(viewer), keys))
    return render(request, "fields/saved.html", {"value": text, "seq": viewer.campaign.seq})
