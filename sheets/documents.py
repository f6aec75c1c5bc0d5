"""A column that holds one JSON value."""

from functools import lru_cache
from typing import Any

import msgspec
from django.db import models

MOST_SHARED = 32
LONGEST_SHARED = 40_000  # characters


class DocumentField(models.Field):
    """Kept as text, because Postgres's jsonb would reorder a sheet's rows. It is decoded to the type `holds`.

    Migrations do not record `holds`, so they see the plain JSON that an older release stored.
    If the type is `frozen`, rows with the same text share one value, so that a party is not decoded for every page.
    """

    def __init__(self, holds: Any = Any, *, frozen: bool = False, **kwargs: Any) -> None:
        self.decoder = msgspec.json.Decoder(holds)
        self.shared = lru_cache(MOST_SHARED)(self.decoder.decode) if frozen else None
        super().__init__(**kwargs)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, text: str | None, *_: Any) -> Any:
        if text is None:
            return None
        return self.shared(text) if self.shared and len(text) < LONGEST_SHARED else self.decoder.decode(text)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()
