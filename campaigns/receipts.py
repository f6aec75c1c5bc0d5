"""Idempotency: a request that is sent twice is carried out once."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from django.db import transaction
from rest_framework.exceptions import ValidationError

from campaigns.errors import Conflict
from campaigns.models import Receipt

LONGEST_KEY = 255


class Made(Protocol):
    @property
    def pk(self) -> int: ...


T = TypeVar("T", bound=Made)


def once(user: Any, key: str | None, request: bytes, make: Callable[[], T], fetch: Callable[[int], T]) -> T:
    """`make` it, or `fetch` what the same request made before. Only an id is kept, so a retry shows no stale secret."""
    if not key:
        return make()
    if len(key) > LONGEST_KEY:
        raise ValidationError({"Idempotency-Key": [f"A key has at most {LONGEST_KEY} characters."]})
    fingerprint = sha256(request).hexdigest()
    with transaction.atomic():
        receipt = Receipt.objects.filter(user=user, key=key).values_list("fingerprint", "made").first()
        if receipt is None:
            made = make()
            Receipt.objects.create(user=user, key=key, fingerprint=fingerprint, made=made.pk)
            return made
    if receipt[0] != fingerprint:
        raise Conflict("That Idempotency-Key was used for a different request.")
    return fetch(receipt[1])
