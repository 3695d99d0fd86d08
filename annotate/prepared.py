"""Queries that are compiled once.

Django takes ten times as long to build a query as the database takes to answer it, and saving a
decision makes thirty. This is for that path alone.
"""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet, Value


class _Slot(Value):
    """Stands in the compiled query's parameters for one argument."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(example)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Compiled:
    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.rows, self.connection = rows, connections[DEFAULT_DB_ALIAS]
        self.compiler: Any = rows.query.get_compiler(connection=self.connection)
        self.sql, self.parameters = self.compiler.as_sql()
        rows.query.get_compiler = lambda *_, **__: self.compiler  # type: ignore[method-assign]

    def run(self, arguments: tuple[object, ...]) -> list[Any]:
        bound = [
            one.output_field.get_db_prep_value(arguments[one.place], self.connection)
            if isinstance(one, _Slot)
            else one
            for one in self.parameters
        ]
        self.compiler.as_sql = lambda: (self.sql, bound)
        return list(self.rows._iterable_class(self.rows))  # type: ignore[call-overload]


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """`build` runs once for each thread and `limit`, on stand-ins for its arguments.

    So it must not look at them, and must take as one whatever varies, such as the time.
    """
    own = threading.local()

    @wraps(build)
    def rows(*arguments: object, limit: int | None = None) -> list[Any]:
        by_limit = vars(own).setdefault("queries", {})
        if limit not in by_limit:
            slots = (_Slot(*numbered) for numbered in enumerate(arguments))
            by_limit[limit] = _Compiled(build(*slots)[:limit])
        return by_limit[limit].run(arguments)

    return rows
