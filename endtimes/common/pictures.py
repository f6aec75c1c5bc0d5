"""Portraits and journal pictures, for pages and REST. Uploads are re-encoded before taking the write lock."""

from functools import partial
from typing import IO, Any

from django.http import HttpResponse
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError

from campaigns.actions.common.characters import SET_PORTRAIT
from campaigns.actions.common.journal import ADD_PICTURE
from campaigns.engine.perform import Done, perform
from campaigns.journal import journal_access, showing
from campaigns.visibility.viewer import Viewer
from endtimes.common.queries import requested_viewer
from endtimes.common.retries import performed_once
from sheets.fields import LONGEST_LINE
from sheets.models import Picture
from sheets.pictures import illustration_from, portrait_from


def served(picture_id: int) -> HttpResponse:
    # Links carry the picture's id, so a new picture is a new address.
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(Picture.objects.get(pk=picture_id).content, Picture.CONTENT_TYPE, headers=headers)


def _upload(request: Any) -> IO[bytes]:
    upload: IO[bytes] | None = request.FILES.get("file")
    if upload is None:
        raise ValidationError({"file": ["Choose a picture."]})
    return upload


def portrait(request: Any, seat_id: int) -> HttpResponse:
    picture_id = requested_viewer(request, seats=seat_id).seat(seat_id).sheet.portrait
    if picture_id is None:
        raise NotFound
    return served(picture_id)


def replace_portrait(request: Any, seat_id: int) -> Done:
    Viewer.of(request.user, seats=seat_id).own_seat(seat_id)
    inputs = {"file": portrait_from(_upload(request))}
    return performed_once(request, partial(perform, request.user, SET_PORTRAIT, seat_id, inputs))


def illustration(request: Any, entry_id: int, picture_id: int) -> HttpResponse:
    viewer = requested_viewer(request, journal=entry_id)
    if picture_id not in journal_access.pictures_for(viewer, journal_access.find(viewer, entry_id)):
        raise NotFound
    return served(picture_id)


def shown(request: Any, event_id: int) -> HttpResponse:
    """A picture that was shown without its entry."""
    if not (picture_id := showing.find(requested_viewer(request, events=event_id), event_id).picture):
        raise NotFound
    return served(picture_id)


def illustrate(request: Any, entry_id: int) -> Done:
    viewer = Viewer.of(request.user, journal=entry_id)
    if not journal_access.may_edit(viewer, journal_access.find(viewer, entry_id)):
        raise PermissionDenied
    upload = _upload(request)
    inputs = {"entry": entry_id, "file": illustration_from(upload), "name": upload.name[-LONGEST_LINE:]}
    return performed_once(request, partial(perform, request.user, ADD_PICTURE, viewer.campaign.pk, inputs))
