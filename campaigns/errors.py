"""Refusals that DRF has no exception for. Pages catch the same exceptions and put them in words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from rest_framework.exceptions import APIException, ValidationError

from rules.core.refusal import Refusal


class Conflict(APIException):
    status_code = 409

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.facts = facts


class Unchanged(APIException):
    status_code = 400
    default_detail = "That changes nothing."


class Overtaken(Unchanged):
    """Someone else has already done this. Pages show no error for it."""

    status_code = 409


def refused(refusal: Refusal) -> ValidationError:
    return ValidationError({refusal.field or "detail": [str(refusal)]})


def keep_writes(error: Exception) -> None:
    """Lets `atomic` commit in spite of this error. Whoever raises it has rolled back all that must not stay."""
    vars(error)["keeps_writes"] = True


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction that an error rolls back, unless it was given to `keep_writes`."""
    with transaction.atomic():
        try:
            yield
        except Exception as error:
            if "keeps_writes" not in vars(error):
                raise
            kept = error
        else:
            return
    raise kept
