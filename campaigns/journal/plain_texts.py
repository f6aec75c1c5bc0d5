"""Names, labels and the like are shown as they were typed. So a keeper's secret passage in one is refused."""

from functools import partial
from typing import Any

import msgspec
from rest_framework.exceptions import ValidationError

from campaigns.journal.secret_passages import has_secrets
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer


def checking(viewer: Viewer, seat: Seat | None = None) -> dict[str, Any]:
    """For a serializer's context."""
    return {"check_plain": partial(_refuse_secrets, seat)} if viewer.is_keeper else {}


def _refuse_secrets(seat: Seat | None, text: str) -> None:
    """What a sheet holds already can be named, or fetched and sent back."""
    if not has_secrets(text, for_certain=True):
        return
    if not (seat and msgspec.json.encode(text) in msgspec.json.encode(seat.sheet)):
        raise ValidationError("This is shown as typed, so it cannot keep a secret. Put that part in your notes.")
