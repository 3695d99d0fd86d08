"""Checks that a stored model folder still holds the files that were put there."""

import hashlib
from pathlib import Path
from shutil import rmtree
from typing import IO, Any

from django.core.files.storage import default_storage

from models_app import stored
from models_app.core.cards import CARD_FILE, parse_card
from models_app.problems import Problem

# The size and SHA-256 of each file, by its path in the folder.
Checksums = dict[str, dict[str, Any]]


def checksums_of(folder: Path) -> Checksums:
    checksums = {}
    for path in filter(Path.is_file, sorted(folder.rglob("*"))):
        with path.open("rb") as file:
            record = {"bytes": path.stat().st_size, "sha256": _sha256(file)}
        checksums[path.relative_to(folder).as_posix()] = record
    return checksums


def has_all_files(folder: str, checksums: Checksums | None) -> bool:
    """By their sizes alone, which is quick. With no checksums, only the card is looked for."""
    if checksums is None:
        return default_storage.exists(f"{folder}/{CARD_FILE}")
    try:
        return all(
            default_storage.size(f"{folder}/{name}") == record["bytes"]
            for name, record in checksums.items()
        )
    except (FileNotFoundError, NotADirectoryError):
        return False


def is_intact(folder: str, checksums: Checksums | None) -> bool:
    """Reads every file. Release 0.1 kept no checksums, so its models are opened instead."""
    if not has_all_files(folder, checksums):
        return False
    if checksums is None:
        return _opens(stored.local_folder(folder))
    for name, record in checksums.items():
        try:
            with default_storage.open(f"{folder}/{name}") as file:
                if _sha256(file) != record["sha256"]:
                    return False
        except FileNotFoundError:
            return False
    return True


def whole_local_folder(folder: str, checksums: Checksums) -> Path | None:
    """A machine's damaged copy of a remote folder is fetched again."""
    if not _has_sizes(stored.local_folder(folder), checksums):
        rmtree(stored.copies() / folder, ignore_errors=True)
    local = stored.local_folder(folder)
    return local if _has_sizes(local, checksums) else None


def _has_sizes(local: Path, checksums: Checksums) -> bool:
    files = {local / name: record["bytes"] for name, record in checksums.items()}
    return all(path.is_file() and path.stat().st_size == size for path, size in files.items())


def _sha256(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while block := file.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()


def _opens(local: Path) -> bool:
    try:
        _model_class(parse_card((local / CARD_FILE).read_bytes()).kind).load(local)
    except Problem as problem:
        # An encoder that this machine lacks is no damage to the folder.
        return str(local) not in str(problem)
    except (OSError, ValueError, LookupError, TypeError):
        return False
    return True


def _model_class(kind: str) -> Any:
    """Imported here, so that the server starts without the libraries of models."""
    if kind == "causal":
        from models_app.causal.model import CausalModel

        return CausalModel
    if kind == "gist":
        from models_app.gist.model import GistModel

        return GistModel
    from models_app.gist.study.drafts.model import DraftModel

    return DraftModel
