"""Who is calling, and whether they may make this call."""

from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, ValidationError
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from endtimes.accounts import rate
from endtimes.accounts.models import Token, User
from endtimes.common.queries import wants_preview


def token_in(header: str) -> Token | None:
    scheme, _, secret = header.partition(" ")
    if scheme.lower() != "bearer":
        return None
    if token := Token.find(secret.strip()):
        return token
    raise AuthenticationFailed("That token is unknown or was revoked.")


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if token := token_in(request.META.get("HTTP_AUTHORIZATION", "")):
            rate.count_request(token.user_id)
            return token.user, token
        return None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenAllows(BasePermission):
    message = "This token can only read."

    def has_permission(self, request: Request, view: Any) -> bool:
        token = request.auth
        return isinstance(token, Token) and (
            token.can_write or request.method in SAFE_METHODS or hasattr(view, "changes_nothing")
        )


class QueryApplies(BasePermission):
    """Refuses a write that would ignore `?as=` or `?preview=`, and so do what the caller did not mean."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.method in SAFE_METHODS or not request.META.get("QUERY_STRING"):
            return True
        if request.query_params.get("as"):
            raise ValidationError({"as": ["This is only for reading, with GET."]})
        if wants_preview(request.query_params) and not hasattr(view, "has_preview"):
            raise ValidationError({"preview": ["This call has no preview."]})
        return True
