"""Refusals that DRF has no exception for. Pages catch the same exceptions and put them in words."""

from typing import Any

from rest_framework.exceptions import APIException, ValidationError

from rules.refusal import Refusal


class Conflict(APIException):
    status_code = 409

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.facts = facts


class Unchanged(APIException):
    status_code = 400
    default_detail = "That changes nothing."


class Overtaken(Unchanged):
    """Someone else got there first. A page has nothing to say of that."""

    status_code = 409


def refused(refusal: Refusal) -> ValidationError:
    return ValidationError({refusal.field or "detail": [str(refusal)]})
