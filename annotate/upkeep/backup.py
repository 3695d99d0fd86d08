"""Writes one archive of the database and the stored files, as they were at one moment."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.core.files.storage import default_storage
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from annotate.models import Event
from annotate.upkeep.tables import Table, dump, tables_after
from annotate.upkeep.upgrade import applied_migrations
from models_app import stored
from models_app.core.model_files import require_writable_folder
from models_app.disk import is_disk_full
from models_app.integrity import is_intact
from models_app.models import Job
from models_app.problems import Problem, gettext_noop, note

FORMAT = 1
MANIFEST = "riyu-backup.json"
# A job may end, or a version be pruned, just as its files are being copied.
_TRIES = 3
_INCOMPLETE = gettext_noop(
    "The storage lacks %(names)s, wholly or in part. All the rest, with every label, is in "
    "%(file)s, which restores like any backup. On the project's Models page, “Retrain now” "
    "rebuilds a starter or the version in use, and a damaged version can be deleted."
)

logger = logging.getLogger(__name__)


def back_up(path: Path) -> None:
    """An earlier backup of that name is replaced, once the new one is whole."""
    if path.exists() and not _is_backup(path):
        template = gettext_noop("%(file)s exists, and is not a backup. Name another file.")
        raise Problem(template, file=str(path))
    if not applied_migrations():
        raise Problem(gettext_noop("There is nothing to back up. Is RIYU_HOME the right folder?"))
    require_writable_folder(path.parent, path)
    with TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
        (draft := Path(folder) / path.name).touch(mode=0o600)
        missing: list[str] = []
        for _ in range(_TRIES):
            missed_before = missing
            moment, missing = _write(draft)
            if not missing or missing == missed_before:
                break
        # The labels are still worth having, but not in the place of a whole backup.
        written = path.with_name(f"{path.name}.incomplete") if missing else path
        stored.flush(draft)
        draft.replace(written)
    stored.flush(path.parent)
    try:
        if Event._meta.db_table in connection.introspection.table_names():
            record_backup(written, moment)
    except DatabaseError as error:
        # A site whose disk is full needs its backup all the more.
        if not is_disk_full(error):
            raise
        logger.warning("The site's disk is full, so the audit log lacks this backup.")
    if missing:
        raise Problem(_INCOMPLETE, names="; ".join(missing[:10]), file=str(written))


def record_backup(path: Path, moment: datetime) -> None:
    name = os.fsencode(path.absolute()).decode(errors="replace")
    said = note(gettext_noop("Backed up to %(file)s."), file=name)
    Event.objects.create(category=Event.Category.BACKUP, note=said, at=moment)


def _is_backup(path: Path) -> bool:
    if not (path.is_file() and is_zipfile(path)):
        return path.is_file() and not path.stat().st_size
    with ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


def _write(path: Path) -> tuple[datetime, list[str]]:
    """The moment that it shows, and the folders that could not be copied whole."""
    with _snapshot(), ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        migrations, moment = applied_migrations(), timezone.now()
        tables = tables_after(migrations)
        missing = [*_copy_models(tables, archive), *_copy_uploads(tables, archive)]
        rows = {}
        for name, table in tables.items():
            with archive.open(name, "w", force_zip64=True) as file:
                rows[name] = dump(table, file)
        manifest = {
            "format": FORMAT,
            "riyu": version("riyu"),
            "at": moment.isoformat(),
            "migrations": migrations,
            "rows": rows,
            "files": archive.namelist(),
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return moment, missing


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads see one moment, and hold up no writer."""
    connection.ensure_connection()
    usual = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]


def _copy_models(tables: dict[str, Table], archive: ZipFile) -> Iterator[str]:
    """Names those that are not whole. What is left of them is copied all the same."""
    projects = dict(tables["tables/annotate.project.jsonl"].objects.values_list("lineage", "name"))
    for row in tables["tables/models_app.modelversion.jsonl"].objects.order_by("pk").values():
        folder, checksums = f"models/{row['folder']}", row["details"].get("checksums")
        if not row.get("pruned") and not (_copy(folder, archive) and is_intact(folder, checksums)):
            project = projects.get(row["lineage_id"])
            yield f"{folder} (version {row['number']} of {project})" if project else folder


def _copy_uploads(tables: dict[str, Table], archive: ZipFile) -> Iterator[str]:
    """Names those that are not whole."""
    jobs = tables["tables/models_app.job.jsonl"].objects.filter(status__in=Job.UNFINISHED)
    for arguments in jobs.order_by("pk").values_list("arguments", flat=True):
        if "uploads" in arguments and not _copy(name := f"uploads/{arguments['uploads']}", archive):
            yield name


def _copy(folder: str, archive: ZipFile) -> bool:
    names = stored.files_in(folder)
    with suppress(FileNotFoundError):
        for name in names:
            with (
                default_storage.open(name) as file,
                archive.open(name, "w", force_zip64=True) as to,
            ):
                copyfileobj(file, to)
    return bool(names) and names == stored.files_in(folder)
