"""The writes that every event makes, as plain SQL. The ORM takes far longer to build them than they take to run.

Like the ORM's bulk methods, they call no `save` and send no signal.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, ForeignKey, Model, TextField

Statement = tuple[str, list[Any]]  # its SQL, and the fields whose values it takes
STORED_AS_IT_IS = {BooleanField, CharField, ForeignKey, TextField}
# Rows in one statement. Each statement frees the GIL, and beside a busy thread waits for it with the write lock held.
TOGETHER = 50


@lru_cache
def _insert(model: type[Model], rows: int = 1) -> Statement:
    fields: list[Any] = [field for field in model._meta.fields if not field.primary_key]
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {", ".join([f"({places})"] * rows)}', fields


@lru_cache
def _update(model: type[Model], names: tuple[str, ...]) -> Statement:
    fields: list[Any] = [*map(model._meta.get_field, names), model._meta.pk]
    *changed, key = (f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(changed)} WHERE {key}', fields


def _values(row: Any, fields: list[Any], connection: Any) -> list[Any]:
    adding = row.pk is None
    return [
        getattr(row, field.attname)
        if type(field) in STORED_AS_IT_IS
        else field.get_db_prep_save(field.pre_save(row, adding), connection)
        for field in fields
    ]


def _for_each(rows: Sequence[Any], sql: str, fields: list[Any], together: int = 1) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    groups = (rows[start : start + together] for start in range(0, len(rows), together))
    with connection.cursor() as cursor:
        cursor.executemany(sql, [[it for row in group for it in _values(row, fields, connection)] for group in groups])


def _model_of(rows: Sequence[Any], given: type[Model] | None) -> type[Model]:
    return given or type(rows[0])


def insert(row: Model) -> None:
    """Gives the row its id."""
    (sql, fields), connection = _insert(type(row)), connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} RETURNING id", _values(row, fields, connection))
        [(row.pk,)] = cursor.fetchall()


def insert_all(rows: Sequence[Any], model: type[Model] | None = None) -> None:
    """Rows of one model, or anything that has a `pk` and the columns of `model`. They do not learn their ids."""
    if many := len(rows) - len(rows) % TOGETHER:
        _for_each(rows[:many], *_insert(_model_of(rows, model), TOGETHER), TOGETHER)
    if rest := rows[many:]:
        _for_each(rest, *_insert(_model_of(rows, model)))


def update_all(rows: Sequence[Any], fields: tuple[str, ...], model: type[Model] | None = None) -> None:
    """Rows as for `insert_all`."""
    if rows:
        _for_each(rows, *_update(_model_of(rows, model), fields))
