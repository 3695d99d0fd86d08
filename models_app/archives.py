"""Opens a ZIP from outside, so that it can neither fill the memory nor name a place to write."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from models_app.problems import Problem, gettext_noop

MOST_DEPTH = 6
# The list of an archive's files, which `ZipFile` reads whole. Room for a month of judgments:
# 150,000 files with Chinese names, each written twice.
MOST_LISTING_BYTES = 40_000_000
_PLAIN_PART = re.compile(r"[\w-][\w .()-]{0,99}")
_DAMAGE = (BadZipFile, EOFError, zlib.error, NotImplementedError, UnicodeError)


class _BoundedReader(io.BufferedReader):
    def read(self, size: int | None = -1) -> bytes:
        if size and size > MOST_LISTING_BYTES:
            raise BadZipFile("It lists too many files")
        return super().read(size)


@contextmanager
def opened(path: Path, name: str) -> Iterator[ZipFile]:
    """Damage is reported as a `Problem`, whenever it is met."""
    with damage_named(name), _BoundedReader(io.FileIO(path)) as file, ZipFile(file) as archive:
        yield archive


@contextmanager
def damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged(name, str(error)) from error


def damaged(name: str, cause: str) -> Problem:
    template = gettext_noop("%(name)s is damaged, or is not the right kind of file: %(cause)s.")
    return Problem(template, name=name, cause=cause[:200])


def name_not_allowed(name: str, file: str) -> Problem:
    template = gettext_noop("%(name)s holds a file whose name is not allowed: %(file)s")
    return Problem(template, name=name, file=ascii(file[:100]))


def without_ignored_files(archive: ZipFile) -> list[ZipInfo]:
    """Without folders, or what a Mac adds."""
    return [
        entry
        for entry in archive.infolist()
        if not entry.filename.endswith(("/", ".DS_Store"))
        and not entry.filename.startswith("__MACOSX/")
    ]


def plain_files(files: list[ZipInfo], name: str, depth: int = MOST_DEPTH) -> list[ZipInfo]:
    """The same files, once checked. Reading one never gives more than its `file_size`."""
    for entry in files:
        parts = entry.filename.split("/")
        if len(parts) > depth or not all(map(_PLAIN_PART.fullmatch, parts)):
            raise name_not_allowed(name, entry.filename)
        require_ordinary(entry, name)
    if len({entry.filename for entry in files}) < len(files):
        raise BadZipFile("It holds two files of one name")
    return files


def require_ordinary(entry: ZipInfo, name: str) -> None:
    # The other methods unpack a whole block at once, however large.
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        template = gettext_noop("%(name)s is encrypted, or is not an ordinary ZIP file.")
        raise Problem(template, name=name)
    if entry.header_offset < 0:
        raise damaged(name, "Its beginning is missing")


def extract(archive: ZipFile, entry: ZipInfo, folder: Path) -> Path:
    """Always as a plain file, even if it was packed as a link."""
    (path := folder / entry.filename).parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as source, path.open("xb") as target:
        copyfileobj(source, target)
    return path
