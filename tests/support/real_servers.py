import json
import os
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.support.servers import program


def require(*names):
    """In CI a missing server fails."""
    if missing := [name for name in names if not program(name)]:
        message = (
            f"{missing[0]} is missing. On Debian: apt-get install gettext postgresql redis-server"
        )
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)


def query(machine, sql, *parameters):
    """Straight to the machine's database, of either kind. JSON comes as text."""
    if url := machine.variables.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            cursor = database.execute(sql.replace("?", "%s"), parameters)
            rows = cursor.fetchall() if cursor.description else []
        return [tuple(json.dumps(v) if isinstance(v, list | dict) else v for v in r) for r in rows]
    with closing(sqlite3.connect(machine.home / "riyu.sqlite3", timeout=30)) as database, database:
        return database.execute(sql, parameters).fetchall()
