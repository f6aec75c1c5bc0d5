"""Carrying a request out once, however often it arrives. Pages and REST share the `Idempotency-Key` header."""

from collections.abc import Callable
from functools import partial
from hashlib import file_digest, sha256
from io import BytesIO
from typing import IO, Any

import msgspec
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from campaigns.engine import idempotency, size_limits
from campaigns.engine.perform import Done
from campaigns.engine.revisions import revising
from campaigns.log import log_entries
from campaigns.models import Event, Member
from campaigns.progress import Progress
from campaigns.transfer.reading import unpacked
from campaigns.visibility.viewer import Viewer
from endtimes.common.progress import RequestProgress


def once(request: Any, make: Callable[[], idempotency.T], fetch: Callable[[int], idempotency.T]) -> idempotency.T:
    if not (key := request.META.get("HTTP_IDEMPOTENCY_KEY")):
        return make()
    if isinstance(request, Request) and not request.content_type.startswith("multipart/"):
        body = msgspec.json.encode(request.data)
    else:
        files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
        body = f"{request.POST.urlencode()} {files}".encode()
    return idempotency.once(request.user, key, _fingerprint(request, BytesIO(body)), make, fetch)


def _fingerprint(request: Any, body: Any) -> str:
    return file_digest(body, lambda: sha256(request.path.encode() + b" ")).hexdigest()


def performed_once(request: Any, perform: Callable[[], Done]) -> Done:
    def fetch(event_id: int) -> Done:
        viewer, event = Viewer.of(request.user, events=event_id), Event.objects.get(pk=event_id)
        return Done(viewer, event, log_entries.changes_of([event])[event_id])

    return once(request, perform, fetch)


def revised_once(request: Any, event_id: int, planner: revising.Planner, inputs: dict[str, Any]) -> Done:
    """An undo or a correction is planned outside its transaction. A retry cannot be planned, so its receipt answers."""
    how = {key: inputs[key] for key in ("with_later", "keep_later") if key in inputs}
    planner = partial(planner, **{key: value for key, value in inputs.items() if key not in how})
    try:
        return revising.revise(request.user, event_id, planner, **how, once=partial(performed_once, request))
    except APIException as error:
        refusal = error

    def refuse() -> Done:
        raise refusal

    return performed_once(request, refuse)


def imported_once(request: Any, file: IO[bytes]) -> Member:
    """Returns the new campaign's keeper. An import takes many transactions, and the last one stores the receipt."""
    progress = RequestProgress(request)
    with progress.noting_failure():
        keeper = _imported_once(request, file, progress)
    progress.finish(f"{keeper.campaign} is among your games.")
    return keeper


def _imported_once(request: Any, file: IO[bytes], progress: Progress) -> Member:
    def fetch(keeper: int) -> Member:
        return Member.objects.get(pk=keeper)

    key = request.META.get("HTTP_IDEMPOTENCY_KEY")
    fingerprint = _fingerprint(request, file) if key else ""
    if key and (earlier := idempotency.made_before(request.user, key, fingerprint)):
        return fetch(earlier)
    with unpacked(request.user, file, progress) as arrival:
        size_limits.require_room(arrival.campaign, "Ask whoever runs the site to use `endtimes import` for this one.")
        return (
            idempotency.once(request.user, key, fingerprint, arrival.hand_over, fetch) if key else arrival.hand_over()
        )
