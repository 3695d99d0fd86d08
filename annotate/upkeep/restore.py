"""Fills an empty installation from a backup, or leaves it as empty as it was."""

import json
import re
import shutil
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from annotate.actions.record_event import record_event
from annotate.models import Event
from annotate.upkeep.backup import FORMAT, MANIFEST, record_backup
from annotate.upkeep.tables import load, tables_after
from annotate.upkeep.upgrade import Migration, migrate, require_known
from models_app import archives, stored
from models_app.jobs.queue import close_queues
from models_app.models import Job, ModelVersion
from models_app.problems import Problem, gettext_noop

MOST_MANIFEST_BYTES = 20_000_000
STORED = ("models", "uploads")
_BAD_CONTENT = (
    *(ValueError, TypeError, LookupError, RecursionError, OverflowError),
    *(ValidationError, FieldDoesNotExist, IntegrityError, DataError),
)


@dataclass(frozen=True)
class Manifest:
    at: datetime
    migrations: list[Migration]
    files: list[str]


def restore(path: Path) -> None:
    _require_empty()
    try:
        with archives.opened(path, str(path)) as archive:
            manifest = _checked(archive, str(path))
            try:
                _fill(archive, manifest, path)
            except BaseException:
                _empty_again()
                raise
    except _BAD_CONTENT as error:
        raise archives.damaged(str(path), repr(error)) from error


def _require_empty() -> None:
    if _in_home():
        template = gettext_noop("%(folder)s is not empty. Name a new folder as RIYU_HOME.")
        raise Problem(template, folder=str(settings.RIYU_HOME))
    if any(map(stored.folders_in, STORED)):
        raise Problem(gettext_noop("The storage is not empty. Name a new one as RIYU_STORAGE."))
    # Connecting to SQLite would create its file.
    exists = connection.vendor != "sqlite" or Path(connection.settings_dict["NAME"]).exists()
    if exists and connection.introspection.table_names():
        raise Problem(gettext_noop("The database is not empty. Name a new one as DATABASE_URL."))


def _in_home() -> list[Path]:
    return [path for path in settings.RIYU_HOME.iterdir() if path.name != "lost+found"]


def _checked(archive: ZipFile, name: str) -> Manifest:
    """Reads the whole archive, and writes nothing."""
    # A model may be as deep as any archive, and lies in models/NAME/.
    entries = archives.plain_files(archive.infolist(), name, archives.MOST_DEPTH + 2)
    sizes = {entry.filename: entry.file_size for entry in entries}
    if not 0 < sizes.get(MANIFEST, 0) <= MOST_MANIFEST_BYTES:
        raise Problem(gettext_noop("%(name)s is not a backup made by Riyu."), name=name)
    with archive.open(MANIFEST) as file:
        written = json.loads(file.read(MOST_MANIFEST_BYTES))
    if written["format"] > FORMAT:
        raise Problem(gettext_noop("This data was written by a newer Riyu. Upgrade to open it."))
    migrations = [(app, migration) for app, migration in written["migrations"]]
    require_known(MigrationLoader(None), migrations)
    tables = tables_after(migrations)
    files = [one for one in written["files"] if one.startswith(tuple(f"{s}/" for s in STORED))]
    if not tables or sizes.keys() != {MANIFEST, *tables, *files}:
        raise archives.damaged(name, "Its files are not the ones that it lists")
    if (size := sum(sizes.values())) > shutil.disk_usage(settings.RIYU_HOME).free:
        template = gettext_noop("%(name)s unpacks to %(size)d MB, and the disk lacks the room.")
        raise Problem(template, name=name, size=size // 10**6)
    if faulty := archive.testzip():
        raise archives.damaged(name, f"{faulty} fails its checksum")
    return Manifest(datetime.fromisoformat(written["at"]), migrations, files)


def _fill(archive: ZipFile, manifest: Manifest, path: Path) -> None:
    for name in manifest.files:
        with archive.open(name) as file:
            default_storage.save(name, File(file))
    for folder in STORED:
        stored.make_durable(folder)
    # SQLite cannot migrate within a transaction, and its file is simply deleted.
    with nullcontext() if connection.vendor == "sqlite" else transaction.atomic():
        last_of_each_app = dict(sorted(manifest.migrations))
        MigrationExecutor(connection).migrate(list(last_of_each_app.items()))
        with transaction.atomic():
            # This also defers again the constraints that a migration made immediate.
            connection.check_constraints()
            for name, table in tables_after(manifest.migrations).items():
                with archive.open(name) as file:
                    load(table, file)
            connection.check_constraints()
        migrate()
        _require_own_folders()
        record_backup(path, manifest.at)
        record_event(Event.Category.IMPORT, None, gettext_noop("Restored the site from a backup."))


def _require_own_folders() -> None:
    """Folders are later read and deleted by the names in these rows."""
    names = [version.stored_as for version in ModelVersion.objects.only("folder")]
    names += filter(None, (job.stored_as for job in Job.objects.only("arguments")))
    for name in names:
        if not re.fullmatch(r"\w+/[\w-]+", name):
            raise ValueError(name)


def _empty_again() -> None:
    for folder in STORED:
        for inner in stored.folders_in(folder):
            stored.delete(inner)
    connection.close()
    close_queues()
    if connection.vendor == "sqlite":
        Path(connection.settings_dict["NAME"]).unlink(missing_ok=True)
    for path in _in_home():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
