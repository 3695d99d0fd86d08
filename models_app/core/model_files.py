"""Reads and writes the files of a model folder. None is a pickle, so opening one runs no code.

The web server reads cards, and starts without numpy, so that is imported only where it is used.
"""

import json
import shutil
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4
from zipfile import BadZipFile

from models_app.problems import Problem, gettext_noop

_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, BadZipFile, zlib.error)


def damaged_file(path: Path) -> Problem:
    return Problem(
        gettext_noop("%(file)s is missing, damaged, or from another version of Riyu."),
        file=str(path),
    )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Reports whatever goes wrong in the block as damage to this file."""
    try:
        yield
    except _DAMAGE as error:
        raise damaged_file(path) from error


@contextmanager
def reading_json(path: Path) -> Iterator[Any]:
    """Gives the file's content. A field that the block finds missing or wrong is damage too."""
    with reading(path):
        yield json.loads(path.read_text(encoding="utf-8"))


@contextmanager
def reading_arrays(path: Path) -> Iterator[dict[str, Any]]:
    """As `reading_json`, for the named arrays of an npz file."""
    import numpy as np

    with reading(path):
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            arrays = dict(saved)
        yield arrays


def write_json(path: Path, record: Mapping[str, Any], indent: int | None = 1) -> None:
    text = json.dumps(record, ensure_ascii=False, indent=indent) + "\n"
    path.write_text(text, encoding="utf-8", newline="")


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    import numpy as np

    np.savez_compressed(path, allow_pickle=False, **arrays)


def require_empty_folder(folder: Path) -> None:
    """A folder that does not exist yet will do."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Problem(
            gettext_noop(
                "%(folder)s is not empty. A model is never overwritten: name a new folder."
            ),
            folder=str(folder),
        )


def require_writable_folder(folder: Path, for_file: Path) -> None:
    """On Windows, `tempfile` takes a refusal for a name in use, and tries others for hours."""
    try:
        (probe := folder / f".probe-{uuid4().hex[:8]}").mkdir()
        probe.rmdir()
    except OSError as error:
        raise Problem(
            gettext_noop("%(folder)s cannot be written: %(cause)s."),
            folder=str(for_file),
            cause=str(error.strerror),
        ) from error


@contextmanager
def new_model_folder(folder: Path) -> Iterator[Path]:
    """Give a scratch folder that becomes `folder` once it is whole."""
    require_empty_folder(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".unfinished-") as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        yield draft
        if folder.exists():
            folder.rmdir()
        shutil.move(draft, folder)
