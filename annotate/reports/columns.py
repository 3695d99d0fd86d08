"""Reads whole columns of a query as arrays.

The database joins each column into one string, which is several times as quick as making a Python
object of every value. The aggregates of one query see its rows in the same order.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import Aggregate, BigIntegerField, F, QuerySet, TextField
from django.db.models.functions import Cast
from numpy.typing import NDArray

Column = NDArray[Any]
# The distinct texts of a column, and each row's index into them.
Coded = tuple[list[str], Column]


class JoinedIntegers(Aggregate):
    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(
            compiler, connection, template="STRING_AGG((%(expressions)s)::text, ',')"
        )


class JoinedTexts(Aggregate):
    function = "JSON_GROUP_ARRAY"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="JSON_AGG(%(expressions)s)::text")


def read_columns(
    rows: QuerySet[Any], integers: Sequence[Any], texts: Sequence[str] = ()
) -> tuple[list[Column], list[Coded]]:
    """Each is a field or an expression. No integer may be null."""
    wanted = [*map(JoinedIntegers, integers), *map(JoinedTexts, texts)]
    found = rows.aggregate(**{f"column{at}": one for at, one in enumerate(wanted)})
    joined = [found[f"column{at}"] for at in range(len(wanted))]
    return (
        [np.fromstring(one or "", np.int64, sep=",") for one in joined[: len(integers)]],
        [_coded(json.loads(one or "[]")) for one in joined[len(integers) :]],
    )


def scaled(field: str, factor: float) -> Cast:
    """A float as a whole number of small parts, which is far quicker to write and to parse."""
    return Cast(F(field) * factor, BigIntegerField())


def _coded(texts: list[str]) -> Coded:
    codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    return list(codes), np.fromiter(map(codes.__getitem__, texts), np.int64, len(texts))
