"""Writes made-up rows straight to a scratch database."""

from collections.abc import Iterable
from typing import Any


def insert(model: Any, rows: Iterable[dict[str, Any]], **fixed: Any) -> None:
    """Much quicker than building a model instance for each row."""
    from django.db import connection

    blank, fields = model(**fixed), model._meta.concrete_fields
    usual = {f.attname: f.get_db_prep_save(getattr(blank, f.attname), connection) for f in fields}
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = (
        f"insert into {model._meta.db_table} ({columns}) values ({', '.join(['%s'] * len(usual))})"
    )
    connection.cursor().executemany(sql, [list((usual | row).values()) for row in rows])
