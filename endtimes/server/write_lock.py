"""Taking turns at the database's write lock, and not taking it for a client who has gone."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection

WRITING = ("BEGIN", "INSERT", "UPDATE", "DELETE")
PATIENCE = 20  # seconds
JAMMED_AFTER = 0.25  # seconds

# SQLite keeps no queue: those who wait look again now and then, so a writer who comes straight back always wins.
# Here a writer holds the turnstile until it has the lock, and one who comes back has to wait behind it.
_turnstile = threading.Lock()
_waiting_since: float | None = None  # of the writer who holds it


class Abandoned(BaseException):
    """Nobody waits for the answer. Like a cancellation it is no error, so Django neither catches nor logs it."""


def taking_turns(gone: Callable[[], bool] = lambda: False) -> AbstractContextManager[None]:
    """For this thread's queries. Work is dropped only at its first lock, so it is never left half done."""
    begun = False

    def run(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal begun
        if settings.POSTGRES:
            locks = "FOR NO KEY UPDATE" in sql
            result = execute(sql, *arguments)
        elif sql.startswith(WRITING) and not connection.in_atomic_block:
            locks = sql.startswith("BEGIN")
            result = _in_turn(lambda: execute(sql, *arguments))
        else:
            return execute(sql, *arguments)
        if locks and not begun and gone():
            if not connection.in_atomic_block:  # SQLite's block has not been entered yet, so it will not roll back
                connection.rollback()
            raise Abandoned
        begun |= locks
        return result

    return connection.execute_wrapper(run)


def is_jammed() -> bool:
    """Whether the next writer has waited longer than any request keeps the lock."""
    since = _waiting_since
    return since is not None and time.monotonic() - since > JAMMED_AFTER


def _in_turn(write: Callable[[], Any]) -> Any:
    global _waiting_since
    if not _turnstile.acquire(timeout=PATIENCE):
        raise OperationalError("database is locked")
    _waiting_since = time.monotonic()
    try:
        return write()
    finally:
        _waiting_since = None
        _turnstile.release()
