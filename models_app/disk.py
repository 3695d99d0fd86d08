"""Tells when a disk is full, so that pages, jobs and the health check can all say so."""

import errno
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection

# With less, SQLite's log or the next model will not fit.
LEAST_FREE_BYTES = 5_000_000
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRES_DISK_FULL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Whether that is what lies behind the error."""
    causes = _causes(error)
    if is_database_full(error) or any(getattr(one, "errno", None) in _NO_ROOM for one in causes):
        return True
    # SQLite also reports a full disk as an I/O error, or as a file that it cannot open.
    names = (getattr(one, "sqlite_errorname", "") for one in causes)
    vague = any(name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) for name in names)
    return vague and bool(full_folders())


def is_database_full(error: BaseException | None) -> bool:
    return any(
        getattr(one.__cause__, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(one.__cause__, "sqlstate", None) == _POSTGRES_DISK_FULL
        for one in _causes(error)
        if isinstance(one, DatabaseError)
    )


def full_folders() -> list[Path]:
    """Of those that this machine writes to. The web server keeps uploads in the temporary one."""
    folders = {settings.RIYU_HOME}
    with suppress(FileNotFoundError):
        folders.add(Path(tempfile.gettempdir()))
    with suppress(NotImplementedError):
        folders.add(Path(default_storage.path("")))
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).parent)
    return sorted(filter(_is_full, folders))


def _is_full(folder: Path) -> bool:
    try:
        # Only writing finds a spent quota, or a disk that can hold no more files.
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
        return shutil.disk_usage(folder).free < LEAST_FREE_BYTES
    except OSError as error:
        return error.errno in _NO_ROOM


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain
