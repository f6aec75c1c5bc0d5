"""Writing a backup while the site runs, and reading its key."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction

from endtimes.backups.copying import copy_rows, draft_at
from endtimes.data_folder import replacing
from endtimes.versions import Version

KEY_TABLE = "endtimes_backup"


def write(path: Path) -> None:
    """Of the tables as they are, migrated or not. The file appears whole or not at all."""
    live = connections["default"]
    with replacing(path) as draft:
        if settings.POSTGRES:
            version = Version(live)
            version.refuse_newer("The database")
            with draft_at(draft) as file:
                models = Version(file).catch_up_with(version)
                with transaction.atomic(), live.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # every table at one moment
                    copy_rows(models, live, file)
        else:
            with live.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        with draft_at(draft) as file, file.cursor() as cursor:
            cursor.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT %s AS secret_key", [settings.SECRET_KEY])


def key_in(path: Path) -> str | None:
    """None: it is not a backup, or too little of one."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as file:
            return next((key for (key,) in file.execute(f"SELECT secret_key FROM {KEY_TABLE}")), None)
    except sqlite3.DatabaseError:
        return None
