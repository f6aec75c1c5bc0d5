"""Putting a backup in the site's place. A copy of it is checked and migrated before the site is touched."""

import shutil
from pathlib import Path

import click
from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from campaigns.progress import Progress
from endtimes.backups import drafts, files, folders, upgrades
from endtimes.backups.copying import copy_rows, draft_at
from endtimes.backups.versions import Version
from endtimes.data_folder import replace_key
from endtimes.discord import webhooks
from endtimes.server import locks
from endtimes.server.checkup import damage_in

PAGES_AT_ONCE = 1000


def restore(backup: Path, progress: Progress) -> Path | None:
    """Restore a backup. Return where the previous database was saved, or None if there was none."""
    if (key := files.key_in(backup)) is None:
        raise click.ClickException(
            f"{backup} is not an Endtimes backup, or not a whole one. Nothing was changed. A copy of a data folder"
            " needs no restoring: point ENDTIMES_DATA at it."
        )
    progress.report("Checking the backup")
    with (
        locks.upgrading(),
        locks.no_server("The server is running. Stop it, then restore. Nothing was changed."),
        drafts.workspace(settings.DATA) as folder,
        draft_at(shutil.copyfile(backup, folder / "copy")) as copy,
    ):
        _prepare(copy, backup)
        replaced = (_into_postgres if settings.POSTGRES else _into_sqlite)(copy, connections["default"], progress)
        replace_key(settings.DATA, key)
    return replaced


def _prepare(copy: BaseDatabaseWrapper, backup: Path) -> None:
    try:
        if finding := damage_in(copy):
            raise DatabaseError(finding)
        copy.check_constraints()
        with copy.cursor() as cursor:
            cursor.execute(f"DROP TABLE {files.KEY_TABLE}")
    except DatabaseError as error:
        raise click.ClickException(f"{backup} is damaged, so nothing was changed. SQLite says: {error}") from None
    version = Version(copy)
    version.refuse_newer(str(backup))
    version.migrate()
    webhooks.skip_what_waits(copy.alias)


def _keep(live: BaseDatabaseWrapper, progress: Progress) -> Path | None:
    if not live.introspection.table_names():
        return None
    return folders.OWN.back_up("before-restore", folders.moment(), progress=progress)


def _into_postgres(copy: BaseDatabaseWrapper, live: BaseDatabaseWrapper, progress: Progress) -> Path | None:
    version = Version(live)
    version.refuse_newer("The database", upgrades.WAY_BACK)
    replaced = _keep(live, progress)
    version.migrate()
    copy_rows(apps, copy, live, progress)
    return replaced


def _into_sqlite(copy: BaseDatabaseWrapper, live: BaseDatabaseWrapper, progress: Progress) -> Path | None:
    """Uses SQLite's page-level backup API, which can also overwrite a newer schema or damaged tables."""
    replaced = _move_aside(live) if damage_in(live) else _keep(live, progress)
    live.ensure_connection()
    with live.wrap_database_errors:
        copy.connection.backup(
            live.connection,
            pages=PAGES_AT_ONCE,
            progress=lambda _, left, total: progress.report("Putting the backup in place", total - left, total),
        )
    return replaced


def _move_aside(live: BaseDatabaseWrapper) -> Path:
    """Move a damaged database's files aside: it cannot be backed up, but some data may be recoverable."""
    live.close()
    aside, database = folders.OWN.folder / f"damaged-{folders.moment()}", Path(live.settings_dict["NAME"])
    aside.mkdir(parents=True)
    for part in database.parent.glob(f"{database.name}*"):
        part.rename(aside / part.name)
    return aside
