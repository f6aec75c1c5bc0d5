"""Keeping processes out of each other's way: by a file beside SQLite, and by advisory locks on Postgres."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum

import click
import filelock
from django.conf import settings
from django.db import connection


class Lock(IntEnum):
    SERVING = 0x456E6401  # Postgres knows a lock by its number
    UPGRADING = 0x456E6402
    POSTING = 0x456E6403  # together with a webhook's id


def upgrading() -> AbstractContextManager[None]:
    """Commands that start together take turns to migrate."""
    return _held(Lock.UPGRADING, refusal=None)


def no_server(refusal: str) -> AbstractContextManager[None]:
    """No server may be running on this database, and no other starts meanwhile."""
    return _held(Lock.SERVING, refusal)


def serve_with_others() -> None:
    """Each Postgres worker shares the lock, for as long as this connection lasts."""
    _postgres("pg_advisory_lock_shared", Lock.SERVING)


def take_webhook(id: int) -> bool:
    """One server at a time posts to it, until this connection closes. Play never waits for this lock."""
    return not settings.POSTGRES or _postgres("pg_try_advisory_lock", Lock.POSTING << 32 | id)


@contextmanager
def _held(lock: Lock, refusal: str | None) -> Iterator[None]:
    if settings.POSTGRES:
        if refusal is None:
            _postgres("pg_advisory_lock", lock)
        elif not _postgres("pg_try_advisory_lock", lock):
            raise click.ClickException(refusal)
        try:
            yield
        finally:
            _postgres("pg_advisory_unlock", lock)
    else:
        try:
            held = filelock.FileLock(settings.DATA / f"{lock.name.lower()}.lock").acquire(blocking=refusal is None)
        except filelock.Timeout:
            raise click.ClickException(str(refusal)) from None
        with held:
            yield


def _postgres(function: str, lock: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [int(lock)])
        return bool(cursor.fetchone()[0])
