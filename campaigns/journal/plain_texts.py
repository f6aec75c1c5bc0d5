"""Names, labels and the like are shown as they were typed. So a keeper's secret passage in one is refused."""

import re
from functools import partial
from typing import Any

import msgspec
from rest_framework.exceptions import ValidationError

from campaigns.journal import asides
from campaigns.journal.secret_passages import has_secrets
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer

# So that few of a table's thousand rows need parsing. A comment's mark with no partner is only text, as in “100%%”.
MAYBE_SECRET = re.compile(r"%%.+%%|-->|<(?:details|[a-z]+\s)|\[!|\*\*|__|^#", re.M | re.I | re.S)


def checking(viewer: Viewer, seat: Seat | None = None) -> dict[str, Any]:
    """For a serializer's context."""
    return {"check_plain": partial(_refuse_secrets, seat)} if viewer.is_keeper else {}


def _refuse_secrets(seat: Seat | None, text: str) -> None:
    """What a sheet holds already can be named, or fetched and sent back."""
    if not ((MAYBE_SECRET.search(text) or asides.MARK.search(text)) and has_secrets(text)):
        return
    if not (seat and msgspec.json.encode(text) in msgspec.json.encode(seat.sheet)):
        raise ValidationError("This is shown as typed, so it cannot keep a secret. Put that part in your notes.")
