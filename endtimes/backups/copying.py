"""Reaching a second database, and copying every row from one to another. Nothing here names a model."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.utils import ConnectionHandler

from campaigns.progress import Progress

COPYING = "Copying the database"
ROWS_AT_ONCE = 200  # small, because rows may hold pictures


@contextmanager
def connected(alias: str, config: dict[str, Any]) -> Iterator[BaseDatabaseWrapper]:
    """Open a temporary connection, registered as `alias` in this thread only."""
    database = ConnectionHandler({"default": {}, alias: config})[alias]
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def draft_at(path: Path) -> AbstractContextManager[BaseDatabaseWrapper]:
    """Connect to a scratch SQLite file. It is discarded if anything fails, so fsync is off."""
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    return connected(str(path), {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options})


def copy_rows(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, progress: Progress) -> None:
    """Replace all rows in `target` with those of `source`, in one transaction. Foreign keys are checked at commit."""
    models = [each for each in apps.get_models(include_auto_created=True) if each._meta.can_migrate(target)]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        total = sum(model._base_manager.using(source.alias).count() for model in models)
        for done in accumulate(count for model in models for count in _copy_table(model, source, target)):
            progress.report(COPYING, done, total)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> Iterator[int]:
    """Yields the size of each batch. Uses raw SQL, because `bulk_create` would overwrite `auto_now_add` dates."""
    fields, quoted = model._meta.local_concrete_fields, target.ops.quote_name
    columns, places = ", ".join(quoted(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})"
    found = model._base_manager.using(source.alias).order_by("pk").values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in found.iterator(ROWS_AT_ONCE)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
            yield len(batch)
