"""Noticing a database that is damaged or gone. SQLite would go on taking writes, and lose them."""

import os
from enum import StrEnum
from pathlib import Path

import click
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from endtimes.backups import folders, keys
from endtimes.data_folder import DATABASE_FILE, sqlite_uri
from endtimes.server.installation import command


class Trouble(StrEnum):
    """Messages that are safe to show to any visitor. `explanation` gives the administrator the details."""

    DAMAGED = "The site's database is damaged, so nothing can be saved."
    MISSING = "The site's database is missing, so nothing can be saved."
    KEY = "The site's key is missing or damaged, so it could not start again."

    @property
    def for_anyone(self) -> str:
        return f"{self} The server's log says how to mend it."


def explanation(trouble: Trouble, finding: object = "") -> str:
    if trouble is Trouble.KEY:
        return keys.explanation()
    backup = next(iter(folders.everything()), None)
    return (
        f"{trouble}{f' SQLite says: {finding}' if finding else ''}\n"
        f"To go back to {'the latest' if backup else 'a'} backup, stop the server and run:\n"
        f"  {command('restore', backup or 'FILE')}"
    )


def is_damage(error: BaseException | None) -> bool:
    code: str = getattr(error and error.__cause__, "sqlite_errorname", "")
    return code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def damage_in(database: BaseDatabaseWrapper, *, quick: bool = False) -> str | None:
    """Reads the whole of a SQLite file. `quick` leaves out whether each index matches its table."""
    try:
        with database.cursor() as cursor:
            cursor.execute("PRAGMA shrink_memory")  # drop the page cache, so that the check reads the disk
            finding: str = cursor.execute(f"PRAGMA {'quick' if quick else 'integrity'}_check(1)").fetchone()[0]
    except DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if finding == "ok" else finding


def require_present() -> None:
    """Refuse an empty database if backups or static files show that a site was here before."""
    if connection.introspection.table_names():
        return
    if folders.everything() or (not settings.POSTGRES and settings.STATIC_ROOT.exists()):
        afresh = "To begin a new site instead, set ENDTIMES_DATA to an empty folder."
        raise click.ClickException(f"{explanation(Trouble.MISSING)}\n{afresh}")


def require_sound() -> None:
    if not settings.POSTGRES and (finding := damage_in(connection, quick=True)):
        raise click.ClickException(explanation(Trouble.DAMAGED, finding))


class Watch:
    """Watches the SQLite files for loss or damage while serving. A finding lasts until restart."""

    def __init__(self) -> None:
        self.files: dict[Path, os.stat_result] = {}
        self.found: Trouble | None = None

    def begin(self) -> None:
        """Keep this thread's connection open: it keeps the WAL file in place, and can read a deleted database."""
        path = settings.DATA / DATABASE_FILE
        settings.DATABASES["default"]["NAME"] = f"{sqlite_uri(path)}?mode=rw"  # never recreate a missing file
        connection.introspection.table_names()
        self.files = {file: file.stat() for file in (path, path.with_name(f"{path.name}-wal"))}

    def trouble(self) -> Trouble | None:
        """The problem found so far, if any. It only stats two files, so every write can call it."""
        if not self.found and not all(map(self._is_in_place, self.files)):
            self.found = Trouble.MISSING
        return self.found

    def _is_in_place(self, file: Path) -> bool:
        try:
            now = file.stat()
        except FileNotFoundError:
            return False
        emptied = file.name == DATABASE_FILE and not now.st_size
        return os.path.samestat(now, self.files[file]) and not emptied

    def examine(self) -> None:
        if self.files and damage_in(connection):
            self.found = Trouble.DAMAGED

    def hear_of(self, error: BaseException | None) -> None:
        if self.files and is_damage(error):
            self.found = Trouble.DAMAGED


watch = Watch()


def trouble() -> Trouble | None:
    return watch.trouble() or (Trouble.KEY if keys.is_lost() else None)
