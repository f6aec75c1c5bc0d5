"""Idempotency: a request that is sent twice is carried out once."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, Protocol, TypeVar

from django.db import connection
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from campaigns import plain_writes, queries
from campaigns.errors import Conflict, atomic
from campaigns.models import Receipt

LONGEST_KEY = 255
LIFETIME = timedelta(days=7)


class Made(Protocol):
    @property
    def pk(self) -> int: ...


T = TypeVar("T", bound=Made)


def once(user: Any, key: str, fingerprint: str, make: Callable[[], T], fetch: Callable[[int], T]) -> T:
    """Call `make`, or on a retry `fetch` its result. Only the id is stored, so a retry cannot show a stale secret."""
    with atomic():
        _wait_for_twin(f"{user.pk} {key}")
        if (earlier := made_before(user, key, fingerprint)) is None:
            made = make()
            plain_writes.insert(Receipt(user_id=user.pk, key=key, fingerprint=fingerprint, made=made.pk))
            return made
    return fetch(earlier)


def made_before(user: Any, key: str, fingerprint: str) -> int | None:
    if len(key) > LONGEST_KEY:
        raise ValidationError({"Idempotency-Key": [f"A key has at most {LONGEST_KEY} characters."]})
    receipt = next(iter(queries.receipt_for(user.pk, key)), None)
    if receipt and receipt.fingerprint != fingerprint:
        raise Conflict("That Idempotency-Key was used for a different request.")
    return receipt.made if receipt else None


def _wait_for_twin(name: str) -> None:
    """Wait for any running request with the same key. On SQLite, the transaction's write lock already does this."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


def forget_old() -> None:
    Receipt.objects.filter(created__lt=timezone.now() - LIFETIME).delete()
