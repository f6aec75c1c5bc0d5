"""Writing a backup while the site runs, and reading a backup's metadata."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from campaigns.progress import UNWATCHED, Progress
from endtimes.backups.copying import COPYING, copy_rows, draft_at
from endtimes.backups.drafts import replacing
from endtimes.backups.versions import Version
from endtimes.data_folder import sqlite_uri

KEY_TABLE = "endtimes_backup"
SQLITE_STEPS = 5000  # between two reports of progress: about a thousand rows


def write(path: Path, state: str = "", progress: Progress = UNWATCHED) -> None:
    """Back up the database atomically, with its current schema even if migrations are pending."""
    live = connections["default"]
    progress.report(COPYING)
    with replacing(path) as draft:
        if settings.POSTGRES:
            version = Version(live)
            version.refuse_newer("The database")
            with draft_at(draft) as file:
                models = Version(file).migrate_to_match(version)
                with transaction.atomic(), live.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # one snapshot for all tables
                    copy_rows(models, live, file, progress)
        else:
            _vacuum_into(draft, live, progress)
        with draft_at(draft) as file, file.cursor() as cursor:
            cursor.execute(
                f"CREATE TABLE {KEY_TABLE} AS SELECT %s AS secret_key, %s AS state", [settings.SECRET_KEY, state]
            )


def _vacuum_into(draft: Path, live: BaseDatabaseWrapper, progress: Progress) -> None:
    with live.cursor() as cursor:
        cursor.execute(
            "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count,"
            " pragma_page_size"
        )
        [size] = cursor.fetchone()
        live.connection.set_progress_handler(lambda: progress.report(COPYING, draft.stat().st_size, size), SQLITE_STEPS)
        try:
            cursor.execute("VACUUM INTO %s", [str(draft)])
        finally:
            live.connection.set_progress_handler(None, 0)


def key_in(path: Path) -> str | None:
    """The secret key stored in a backup, or None if the file is not a backup or is truncated."""
    return _read(path, "secret_key")


def state_in(path: Path) -> str | None:
    """The `automatic.state()` hash from just before the backup was made."""
    return _read(path, "state")


def made(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _read(path: Path, column: str) -> str | None:
    try:
        with closing(sqlite3.connect(f"{sqlite_uri(path.resolve())}?immutable=1", uri=True)) as file:
            return next((value for (value,) in file.execute(f"SELECT {column} FROM {KEY_TABLE}")), None)
    except sqlite3.DatabaseError:
        return None
