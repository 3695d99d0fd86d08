"""Whether this server can do its work, for a load balancer or a monitor."""

import time

from django.db import Error, connection

from models_app.disk import full_folders, is_database_full

# A database on another machine shows that it is full only by refusing a write.
REMEMBERED_SECONDS = 60
_database_full_until = 0.0


def note_failure(error: BaseException | None) -> None:
    global _database_full_until
    if is_database_full(error) and not full_folders():
        _database_full_until = time.monotonic() + REMEMBERED_SECONDS


def database_is_full() -> bool:
    return time.monotonic() < _database_full_until


def health_problem() -> str | None:
    """Not translated, since programs read it, and without paths, since anyone may ask."""
    if full_folders():
        return "The disk is full."
    if database_is_full():
        return "The database's disk is full."
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return "The database cannot be reached."
    return None
