"""Carrying a request out once, however often it arrives. Pages and REST share the `Idempotency-Key` header."""

from collections.abc import Callable
from typing import Any

import msgspec
from rest_framework.request import Request

from campaigns import log, receipts
from campaigns.models import Event
from campaigns.perform import Done
from campaigns.viewer import Viewer


def once(request: Any, make: Callable[[], receipts.T], fetch: Callable[[int], receipts.T]) -> receipts.T:
    if not (key := request.META.get("HTTP_IDEMPOTENCY_KEY")):
        return make()
    if isinstance(request, Request) and not request.content_type.startswith("multipart/"):
        body = request.data if isinstance(request.data, bytes) else msgspec.json.encode(request.data)
    else:
        files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
        body = f"{request.POST.urlencode()} {files}".encode()
    return receipts.once(request.user, key, request.path.encode() + b" " + body, make, fetch)


def performed_once(request: Any, perform: Callable[[], Done]) -> Done:
    def fetch(event_id: int) -> Done:
        viewer, event = Viewer.of(request.user, events=event_id), Event.objects.get(pk=event_id)
        return Done(viewer, event, log.changes_of([event])[event_id])

    return once(request, perform, fetch)
