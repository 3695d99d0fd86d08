"""Brings the database up to this release, keeping a copy of an SQLite one as it was."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotate.models import Event
from annotate.tasks.base.registry import all_tasks
from models_app import stored
from models_app.problems import Problem, gettext_noop, note

OWN_APPS = ("annotate", "models_app")
_LOCK_NUMBER = int.from_bytes(b"riyu")

Migration = tuple[str, str]


def upgrade() -> Path | None:
    """The copy, if one was made."""
    with _one_server_at_a_time():
        if is_up_to_date():
            return None
        now, copy = timezone.now(), None
        if connection.vendor == "sqlite" and applied_migrations():
            copy = _copy_database(now)
        migrate()
        if copy:
            template = gettext_noop("Copied the database to %(file)s before an upgrade.")
            Event.objects.create(
                category=Event.Category.BACKUP, note=note(template, file=str(copy)), at=now
            )
        return copy


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
    for task in all_tasks():
        task.upkeep.after_migrating()


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    require_known(executor.loader, executor.loader.applied_migrations)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def applied_migrations() -> list[Migration]:
    loader = MigrationLoader(connection)
    require_known(loader, loader.applied_migrations)
    return sorted(key for key in loader.applied_migrations if key[0] in OWN_APPS)


def require_known(loader: MigrationLoader, migrations: Iterable[Migration]) -> None:
    if any(key[0] in OWN_APPS and key not in loader.graph.nodes for key in migrations):
        raise Problem(gettext_noop("This data was written by a newer Riyu. Upgrade to open it."))


def _one_server_at_a_time() -> AbstractContextManager[None]:
    """Either lock ends with the process that holds it, however that ends."""
    return _advisory_lock() if connection.vendor == "postgresql" else _file_lock()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_NUMBER])


@contextmanager
def _file_lock() -> Iterator[None]:
    """Taken before connecting, since two that switch a new SQLite file to WAL collide too."""
    with Path(connection.settings_dict["NAME"]).with_name("upgrade.lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def _copy_database(now: datetime) -> Path:
    copy = settings.RIYU_HOME / "before-upgrade" / f"riyu-{now:%Y%m%d-%H%M%S}.sqlite3"
    copy.parent.mkdir(exist_ok=True)
    with stored.scratch() as scratch:
        try:
            with closing(sqlite3.connect(scratch / copy.name)) as target:
                connection.connection.backup(target)
        except sqlite3.Error as error:
            raise DatabaseError(f"It could not be copied before the upgrade: {error}") from error
        (scratch / copy.name).replace(copy)
    return copy
