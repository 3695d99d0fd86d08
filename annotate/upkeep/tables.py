"""The database as JSON Lines, a file a table, which either kind of database can load.

Tables are read and written as the migrations of the backup's day describe them, so an old backup
is loaded as it was and then migrated like any old database.
"""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO, Any

from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from annotate.upkeep.upgrade import OWN_APPS, Migration

# Far above the longest judgment with all its scores.
MOST_ROW_BYTES = 100_000_000
_BATCH_BYTES = 1_000_000
# These only matter for minutes, can be made again, or are Django's unused permissions.
_LEFT_OUT = (
    "worker",
    "attempt",
    "searchentry",
    "tally",
    "gistterm",
    "gistkey",
    "storedfeatures",
    "storedmining",
    "pendingprediction",
    "preparedbatch",
    "user_groups",
    "user_user_permissions",
)

Table = Any


def tables_after(migrations: Sequence[Migration]) -> dict[str, Table]:
    """By their files' names."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    return {
        f"tables/{table._meta.label_lower}.jsonl": table
        for table in apps.get_models(include_auto_created=True)
        if table._meta.app_label in OWN_APPS and table._meta.model_name not in _LEFT_OUT
    }


def dump(table: Table, file: IO[bytes]) -> int:
    """The columns' names, then a line a row. Gives the number of rows."""
    columns, count = [field.attname for field in table._meta.concrete_fields], 0
    file.write(_line(columns))
    for row in table.objects.order_by("pk").values_list(*columns).iterator(chunk_size=200):
        file.write(_line(row))
        count += 1
    return count


def load(table: Table, file: IO[bytes]) -> None:
    lines = iter(partial(file.readline, MOST_ROW_BYTES), b"")
    columns = json.loads(next(lines, b""))
    fields = [table._meta.get_field(name) for name in columns]
    if set(fields) != set(table._meta.concrete_fields):
        raise ValueError(f"{table._meta.label} has other columns")
    for batch in _batches(lines):
        rows = (zip(fields, json.loads(line), strict=True) for line in batch)
        table.objects.bulk_create(table(**{f.attname: _value(f, v) for f, v in r}) for r in rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [table]):
            cursor.execute(statement)


def _line(values: Sequence[Any]) -> bytes:
    # Django's own encoder would drop the microseconds of a time.
    return json.dumps(values, ensure_ascii=False, default=str).encode() + b"\n"


def _value(field: models.Field, written: Any) -> Any:
    return None if written is None else field.to_python(written)


def _batches(lines: Iterator[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
