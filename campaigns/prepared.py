"""Compiling a queryset once, for the queries in queries.py.

The ORM takes several times as long to write a query's SQL as the database takes to answer it. This is the only file
that uses the internals of Django's compiler. tests/campaigns/test_prepared.py finds every prepared query, and checks
that it gives what its queryset gives.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Func, Model, QuerySet, Value
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class Argument(Expression):
    """A placeholder in the compiled SQL for one positional argument of a later call."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def any_of(arguments: Iterable[Any]) -> Func:
    """For an `in` lookup, which would take a plain tuple for the values themselves."""
    return Func(*(Value(it) if isinstance(it, str) else it for it in arguments), template="(%(expressions)s)")


class Plan(Generic[M]):
    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model = queryset.model
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        select, own = self.compiler.select, self.compiler.klass_info["select_fields"]
        self.selected = [column for column, *_ in select]
        self.converters = self.compiler.get_converters(self.selected)
        self.own = slice(own[0], own[-1] + 1)
        self.related = get_related_populators(self.compiler.klass_info, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    @cached_property
    def names(self) -> list[str]:
        return [column.target.attname for column in self.selected[self.own]]

    def rows(self, values: tuple[int | str, ...]) -> Iterable[list[Any]]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, [values[it.place] if isinstance(it, Argument) else it for it in self.params])
            rows: Iterable[list[Any]] = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return rows

    def fetch(self, values: tuple[int | str, ...]) -> list[M]:
        found = []
        for row in self.rows(values):
            found.append(self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own]))
            for related in self.related:
                related.populate(row, found[-1])
        return found


class prepared(Generic[M]):
    """Decorates a function that gives a queryset. Calling it then gives the rows.

    Its positional arguments are ids or text, and may only be filtered by. Its keywords may shape the query.
    """

    def __init__(self, queryset: Callable[..., QuerySet[M, Any]]) -> None:
        self.queryset = queryset

        @lru_cache(maxsize=32)
        def plan(vendor: str, count: int, /, **shape: Any) -> Plan[M]:
            return Plan(queryset(*map(Argument, range(count)), **shape))

        self.plan = plan

    def __call__(self, *values: int | str, **shape: Any) -> list[M]:
        return self.plan(connections[DEFAULT_DB_ALIAS].vendor, len(values), **shape).fetch(values)

    def columns(self, names: list[str], *values: int | str, **shape: Any) -> list[list[Any]]:
        """Some fields of each row, without the cost of making models."""
        plan = self.plan(connections[DEFAULT_DB_ALIAS].vendor, len(values), **shape)
        places = [plan.names.index(name) for name in names]
        return [[row[place] for place in places] for row in plan.rows(values)]

    def tuples(self, *values: int | str, **shape: Any) -> list[Any]:
        """The rows of a `values_list`."""
        return list(map(tuple, self.plan(connections[DEFAULT_DB_ALIAS].vendor, len(values), **shape).rows(values)))
