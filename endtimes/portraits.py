"""Portraits, for pages and REST alike."""

from typing import IO, Any

from django.http import HttpResponse
from rest_framework.exceptions import NotFound, ValidationError

from campaigns.actions.characters import SET_PORTRAIT
from campaigns.perform import Done, authorize, perform
from campaigns.viewer import Viewer
from sheets.models import Picture
from sheets.pictures import portrait_from


def serve(user: Any, seat_id: int) -> HttpResponse:
    picture_id = Viewer.of(user, seats=seat_id).seat(seat_id).sheet.portrait
    if picture_id is None:
        raise NotFound
    # Links to it carry the picture's id, so a new portrait is a new address.
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(Picture.objects.get(pk=picture_id).content, Picture.CONTENT_TYPE, headers=headers)


def replace(user: Any, seat_id: int, upload: IO[bytes] | None) -> Done:
    viewer = Viewer.of(user, seats=seat_id)
    authorize(viewer, SET_PORTRAIT, viewer.seat(seat_id))
    if upload is None:
        raise ValidationError({"file": ["Choose a picture."]})
    return perform(user, SET_PORTRAIT, seat_id, {"file": portrait_from(upload)})
