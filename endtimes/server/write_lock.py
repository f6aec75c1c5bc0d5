"""Fair queueing for the database's write lock, and dropping writes whose client has disconnected."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

WRITING = ("BEGIN", "INSERT", "UPDATE", "DELETE")
PATIENCE = 20  # seconds
JAMMED_AFTER = 0.25  # seconds

# SQLite does not queue writers: they poll for the lock, so one that writes again at once starves the rest.
# So each writer holds this mutex until it gets the database lock, and later writers wait behind it.
_turnstile = threading.Lock()
_waiting_since: float | None = None  # when the turnstile's holder began waiting for the database lock
_last_writer: BaseDatabaseWrapper | None = None  # it holds that lock until its transaction ends


class Abandoned(BaseException):
    """The client has disconnected. A BaseException, so that Django neither catches nor logs it."""


def taking_turns(gone: Callable[[], bool] = lambda: False) -> AbstractContextManager[None]:
    """Queue this thread's writes. If `gone()`, abort, but only at the first lock, so no work is left half done."""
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
            if not connection.in_atomic_block:  # on SQLite, BEGIN runs before atomic() is entered, so roll back here
                connection.rollback()
            raise Abandoned
        begun |= locks
        return result

    return connection.execute_wrapper(run)


def is_jammed() -> bool:
    """Whether the next writer has waited for the lock longer than a normal request holds it."""
    since = _waiting_since
    return since is not None and time.monotonic() - since > JAMMED_AFTER


def give_way() -> None:
    """Wait a little for whoever holds SQLite's lock. Threads share the GIL, so work beside it holds up every table."""
    until = time.monotonic() + JAMMED_AFTER
    while _last_writer and _last_writer.in_atomic_block and time.monotonic() < until:
        time.sleep(0.001)


def _in_turn(write: Callable[[], Any]) -> Any:
    global _waiting_since, _last_writer
    if not _turnstile.acquire(timeout=PATIENCE):
        raise OperationalError("database is locked")
    _waiting_since = time.monotonic()
    try:
        give_way()  # SQLite itself would soon look only every 50 or 100 ms
        return write()
    finally:
        _waiting_since, _last_writer = None, connections["default"]
        _turnstile.release()
