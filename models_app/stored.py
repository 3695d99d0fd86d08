"""Folders in Django's storage, which every machine shares: model versions and waiting uploads."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from shutil import copyfileobj, rmtree

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import transaction


class _Movable(File):
    """Storage on the same disk moves this instead of copying it, which keeps hard links."""

    def temporary_file_path(self) -> str:
        return self.name or ""


def flush(path: Path) -> None:
    """Windows flushes only a file that is open for writing, and does not open a folder at all."""
    try:
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    except PermissionError:
        if path.is_dir():
            return
        raise
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder for a while. Not the system's, which may be small, or readable by others."""
    (parent := settings.RIYU_HOME / "scratch").mkdir(exist_ok=True)
    # Windows cannot delete a file that a virus scanner is reading. A worker tidies up later.
    with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def move_in(local: Path, folder: str) -> None:
    on_disk = isinstance(default_storage, FileSystemStorage)
    for path in filter(Path.is_file, sorted(local.rglob("*"))):
        # Windows cannot move a file that is open.
        with nullcontext() if on_disk else path.open("rb") as file:
            name = f"{folder}/{path.relative_to(local).as_posix()}"
            default_storage.save(name, _Movable(file, str(path)))
    make_durable(folder)


def make_durable(folder: str) -> None:
    """Before a row names the folder, so that a power cut cannot leave half of it."""
    with suppress(NotImplementedError):
        if (top := Path(default_storage.path(folder))).exists():
            above = (Path(default_storage.path(str(one))) for one in Path(folder).parents)
            for path in (*top.rglob("*"), top, *above):
                flush(path)


def folders_in(folder: str) -> list[str]:
    return [f"{folder}/{name}" for name in _listing(folder)[0]]


def files_in(folder: str) -> list[str]:
    """At any depth."""
    inner, files = _listing(folder)
    deeper = (name for one in inner for name in files_in(f"{folder}/{one}"))
    return sorted([*(f"{folder}/{name}" for name in files), *deeper])


def local_folder(folder: str) -> Path:
    """The folder itself if the storage is a disk, and otherwise a copy, which is fetched once."""
    with suppress(NotImplementedError):
        return Path(default_storage.path(folder))
    if not (copy := copies() / folder).exists():
        with scratch() as draft:
            for name in files_in(folder):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                with default_storage.open(name) as source, (draft / name).open("wb") as target:
                    copyfileobj(source, target)
                flush(draft / name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # Another process may have fetched it meanwhile.
            with suppress(OSError):
                (draft / folder).rename(copy)
    return copy


def copies() -> Path:
    return settings.RIYU_HOME / "copies"


def delete(folder: str) -> None:
    try:
        rmtree(default_storage.path(folder), ignore_errors=True)
    except NotImplementedError:
        for name in files_in(folder):
            default_storage.delete(name)
        rmtree(copies() / folder, ignore_errors=True)


def delete_on_commit(folder: str) -> None:
    transaction.on_commit(lambda: delete(folder), robust=True)


def _listing(folder: str) -> tuple[list[str], list[str]]:
    try:
        return default_storage.listdir(folder)
    except FileNotFoundError:
        return [], []
