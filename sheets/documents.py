"""A column that holds one JSON value."""

from typing import Any

import msgspec
from django.db import models


class DocumentField(models.Field):
    """Kept as text, because Postgres's jsonb would reorder a sheet's rows. It is decoded to the type `holds`.

    Migrations do not record `holds`, so they see the plain JSON that an older release stored.
    """

    def __init__(self, holds: Any = Any, **kwargs: Any) -> None:
        self.decoder = msgspec.json.Decoder(holds)
        super().__init__(**kwargs)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, text: str | None, *_: Any) -> Any:
        return None if text is None else self.decoder.decode(text)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()
