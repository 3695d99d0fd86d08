"""The checks of the database, the storage and the workers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection, connections
from django.db.models import F

from annotate.upkeep.upgrade import applied_migrations, is_up_to_date
from models_app import stored
from models_app.encoders import has_encoders, workers_for
from models_app.integrity import has_all_files
from models_app.jobs.queue import is_reachable
from models_app.models import Job, JobQueue, ModelVersion, Worker
from models_app.problems import Problem
from riyu.doctor.findings import Finding, cause_of, fault, has, lacks
from riyu.doctor.machine import folder_finding

PATIENCE_SECONDS = 5
MOST_NAMED = 5


@contextmanager
def reading_only() -> Iterator[None]:
    """The usual connection would create an SQLite file, and wait minutes for a silent server."""
    usual, reader = connections["default"], connection.copy()
    if reader.vendor == "sqlite":
        file = _sqlite_file()
        # Even reading leaves a log beside a file that has none, unless it is called immutable.
        mode = "mode=ro" if os.access(f"{file}-wal", os.F_OK) else "mode=ro&immutable=1"
        reader.settings_dict |= {"NAME": f"{file.as_uri()}?{mode}", "OPTIONS": {}}
    else:
        reader.settings_dict["OPTIONS"].setdefault("connect_timeout", PATIENCE_SECONDS)
    connections["default"] = reader
    try:
        yield
    finally:
        reader.close()
        connections["default"] = usual


def check_database() -> Iterator[Finding]:
    given = settings.DATABASES["default"]
    if connection.vendor == "sqlite":
        file = _sqlite_file()
        place = f"SQLite at {file}"
        if not file.exists():
            if file.parent != settings.RIYU_HOME and not file.parent.is_dir():
                yield fault(f"{place}: there is no such folder.")
            else:
                yield lacks(f"{place} does not exist yet. `riyu serve` creates it.")
            return
        if not os.access(file, os.W_OK):
            yield fault(f"{place}: this user cannot write to it.")
    else:
        place = f"{connection.display_name} {given['NAME']} on {given['HOST'] or 'this machine'}"
    try:
        yield _state_of_tables(place)
    except (DatabaseError, Problem) as error:
        yield fault(f"{place}: {cause_of(error)}")


def _state_of_tables(place: str) -> Finding:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            [verdict] = cursor.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            return fault(f"{place} is damaged. Restore a backup.")
    if is_up_to_date():
        return has(place)
    if applied_migrations():
        return lacks(f"{place} is from an earlier release. `riyu serve` upgrades it.")
    return lacks(f"{place} is empty. `riyu serve` fills it.")


def check_storage() -> Iterator[Finding]:
    try:
        yield folder_finding(Path(default_storage.path("")))
    except NotImplementedError:
        stored.folders_in("models")
        yield has(os.environ["RIYU_STORAGE"])
    if not _has_tables():
        return
    versions = ModelVersion.objects.filter(pruned=False)
    lost = [
        one.stored_as
        for one in versions.order_by("pk")
        # A lost starter is rebuilt when it is next needed.
        if not (one.is_starter or has_all_files(one.stored_as, one.details.get("checksums")))
    ]
    if lost:
        named = ", ".join(lost[:MOST_NAMED])
        yield fault(f"Model versions with missing or damaged files ({len(lost)}): {named}")


def check_workers() -> Iterator[Finding]:
    if settings.REDIS_URL:
        reached = is_reachable()
        yield has("Redis answers") if reached else fault("Redis cannot be used. Check REDIS_URL.")
    if not _has_tables():
        yield lacks("None can be seen until the database is ready.")
        return
    workers = list(Worker.objects.alive().order_by("name"))
    for worker in workers:
        yield has(f"{worker.name} works on {', '.join(worker.queues)}")
    if idle := [name for name in JobQueue.values if not any(name in w.queues for w in workers)]:
        tasks = [task for name in idle for task in Job.QUEUE_TASKS[JobQueue(name)]]
        waiting = Job.objects.filter(status__in=Job.UNFINISHED, task__in=tasks).count()
        yield lacks(
            f"None for {', '.join(idle)}. Jobs waiting: {waiting}. "
            "Run `riyu serve` or `riyu worker`."
        )


def check_encoders_in_use() -> Iterator[Finding]:
    if not _has_tables():
        return
    for version in ModelVersion.objects.filter(lineage__in_use=F("pk")).order_by("pk"):
        if not (has_encoders(version.encoders) or workers_for(version)):
            needed = ", ".join(version.encoders)
            yield fault(f"A version in use needs {needed}, which is neither here nor on a worker.")


def _sqlite_file() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"])).absolute()


def _has_tables() -> bool:
    """`check_database` has said why not. A server that did not answer is not asked again."""
    try:
        return connection.connection is not None and is_up_to_date()
    except (DatabaseError, Problem):
        return False


CHECKS = {
    "Database": check_database,
    "Storage": check_storage,
    "Workers": check_workers,
    "Encoders": check_encoders_in_use,
}
