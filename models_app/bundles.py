"""A model folder as one ZIP file, to download from one project and upload to another."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from models_app import archives
from models_app.core.cards import CARD_FILE
from models_app.problems import Problem, gettext_noop

MOST_FILES = 1000
# In all, and counting what the arrays in an .npz unpack to.
MOST_BYTES = 2_000_000_000
MOST_TEXT_BYTES = 50_000_000
MOST_NESTING = 20
# With the folder that it is unpacked in, a path stays within the 260 characters of Windows.
MOST_PATH_CHARACTERS = 150
# Windows takes these for devices, and drops a dot or a space from the end of a folder's name.
_NOT_ON_WINDOWS = re.compile(r"(^|/)(con|prn|aux|nul|com\d|lpt\d) *[./]|[. ]/", re.IGNORECASE)
_TEXT = (".json", ".txt", ".md")
_ARRAYS = (".npz", ".safetensors")
# Settings that make a worker open a folder or download a model.
_PRETRAINED = ("encoder", "segmenter")


def pack(folder: Path, file: IO[bytes]) -> None:
    with ZipFile(file, "w", strict_timestamps=False) as archive:
        for path in filter(Path.is_file, sorted(folder.rglob("*"))):
            archive.write(path, path.relative_to(folder))


def unpack(path: Path, name: str, into: Path) -> Path:
    """The model's folder, which may be the archive's top or a folder that was zipped whole."""
    with archives.opened(path, name) as archive:
        entries = archives.plain_files(archives.without_ignored_files(archive), name)
        if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_BYTES:
            raise _too_large(name)
        for entry in entries:
            if not entry.filename.endswith(_TEXT + _ARRAYS):
                template = gettext_noop("%(name)s holds %(file)s, which is no part of a model.")
                raise Problem(template, name=name, file=entry.filename)
            if entry.filename.endswith(_TEXT) and entry.file_size > MOST_TEXT_BYTES:
                raise _too_large(name)
        _require_portable_names(entries, name)
        files = [archives.extract(archive, entry, into) for entry in entries]
    if sum(_unpacked_size(file, name) for file in files) > MOST_BYTES:
        raise _too_large(name)
    cards = [file for file in files if file.name == CARD_FILE]
    if len(cards) != 1:
        template = gettext_noop("%(name)s must hold one model, with its model.json.")
        raise Problem(template, name=name)
    return cards[0].parent


def _require_portable_names(entries: list[ZipInfo], name: str) -> None:
    """On every system, so that a backup made on one restores on any other."""
    seen = set()
    for path in (entry.filename for entry in entries):
        # Windows and macOS do not tell capitals from small letters.
        if len(path) > MOST_PATH_CHARACTERS or _NOT_ON_WINDOWS.search(path) or path.lower() in seen:
            raise archives.name_not_allowed(name, path)
        seen.add(path.lower())


def pretrained_names(folder: Path) -> set[str]:
    """Every hub id or path that the model names."""
    records = (json.loads(path.read_bytes()) for path in folder.rglob("*.json"))
    return {name for record in records for name in _named(record, MOST_NESTING) if name}


def _named(record: object, depth: int) -> Iterator[str]:
    if not depth:
        raise RecursionError
    if isinstance(record, dict):
        yield from (str(record[key]) for key in _PRETRAINED if key in record)
        # A dictionary of words may have "encoder" as a word.
        record = [part for key, part in record.items() if key != "dictionary"]
    if isinstance(record, list):
        for part in record:
            yield from _named(part, depth - 1)


def _unpacked_size(file: Path, name: str) -> int:
    if file.suffix != ".npz":
        return file.stat().st_size
    with archives.opened(file, name) as arrays:
        return sum(entry.file_size for entry in archives.plain_files(arrays.infolist(), name))


def _too_large(name: str) -> Problem:
    template = gettext_noop(
        "%(name)s is too large. A model may have %(files)d files and unpack to %(size)d MB, with "
        "no text file over %(text)d MB."
    )
    sizes = {"size": MOST_BYTES // 10**6, "text": MOST_TEXT_BYTES // 10**6}
    return Problem(template, name=name, files=MOST_FILES, **sizes)
