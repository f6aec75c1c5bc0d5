"""Identifies the caller before a request gets a thread. Used only for fair queueing, never for authorization."""

from collections.abc import Hashable
from hashlib import sha256

from cachetools import LRUCache
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error, close_old_connections
from django.utils.module_loading import import_string
from rest_framework.exceptions import AuthenticationFailed
from starlette.requests import HTTPConnection

from endtimes.api.access import token_in
from endtimes.server import threads

SessionStore = import_string(f"{settings.SESSION_ENGINE}.SessionStore")
_accounts: LRUCache[bytes, int] = LRUCache(10_000)  # by the hash of a secret; only the event loop uses it


async def identify(request: HTTPConnection) -> Hashable:
    """The account id behind the token or session, or the IP address of an anonymous caller."""
    address = request.client and request.client.host
    if request.scope["path"] == "/health/":
        return address, "monitor"  # so that it does not wait behind sign-ins from the same address
    rest = request.scope["path"].startswith("/api/v1/")
    secret = request.headers.get("authorization") if rest else request.cookies.get(settings.SESSION_COOKIE_NAME)
    if not secret:
        return address
    key = sha256(f"{rest} {secret}".encode()).digest()
    if account := _accounts.get(key):
        return account
    if account := await threads.READS.run(address, lambda: _account(secret, rest=rest)):
        _accounts[key] = account
    return account or address


def _account(secret: str, *, rest: bool) -> int | None:
    try:
        close_old_connections()
        if rest:
            token = token_in(secret)
            return token.user_id if token else None
        return int(SessionStore(secret).get(SESSION_KEY, 0))
    except (AuthenticationFailed, Error):  # the view will hit the same error, and report it
        return None
