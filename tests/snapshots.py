"""Playing a table into being takes longer than most tests do. So it is played once, and later its rows are copied."""

import pickle

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection

from endtimes.accounts import rate

MODELS = [
    model
    for model in apps.get_models(include_auto_created=True)
    if model._meta.app_label not in ("auth", "contenttypes")  # migrating fills these
]
_taken = {}


def set_up_once(thing, set_up):
    """`set_up` fills the database and the attributes of `thing`, in the same way for all of its class."""
    if get_user_model().objects.exists():
        return set_up()
    cache.clear()
    rate.COUNTS.clear()
    with connection.cursor() as cursor:
        if type(thing) in _taken:
            attributes, tables = _taken[type(thing)]
            for table, rows in tables.items():
                places = ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))
                cursor.execute(f"INSERT INTO {table} VALUES {places}", [value for row in rows for value in row])
            _renumber(cursor)
            vars(thing).update(pickle.loads(attributes))
        else:
            _renumber(cursor)
            set_up()
            tables = {model._meta.db_table: _rows(cursor, model) for model in MODELS}
            _taken[type(thing)] = pickle.dumps(vars(thing)), {table: rows for table, rows in tables.items() if rows}


def _rows(cursor, model):
    cursor.execute(f"SELECT * FROM {model._meta.db_table}")
    return cursor.fetchall()


def _renumber(cursor):
    """Postgres does not roll its sequences back, so ids would depend on which tests ran before."""
    if statements := connection.ops.sequence_reset_sql(no_style(), MODELS):
        cursor.execute("".join(statements))
