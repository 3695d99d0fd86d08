"""The files of a RAR or a 7z, which libarchive unpacks where it is installed."""

import logging
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any
from zlib import crc32

from annotate.formats import limits, rar_headers
from annotate.formats.packed_files import PackedFile, encrypted, member_name, unreadable
from models_app.problems import Problem, gettext_noop

SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
# libarchive's name for each. It is given only that format, and none of its filters.
FORMATS = {rar_headers.RAR4: "rar", rar_headers.RAR5: "rar5", SEVEN_ZIP: "7zip"}
SIGNATURES = tuple(FORMATS)
WRONG_CONTENT = "A file has the wrong checksum or size"
FIRST_WITH_RAR5 = 3_004_000
# What it warns of is either harmless or reported as a Problem.
logging.getLogger("libarchive").setLevel(logging.ERROR)


def has_libarchive() -> bool:
    """Whether RAR and 7z files can be read on this machine."""
    try:
        from libarchive.ffi import version_number
    # Which one a missing library raises depends on the system.
    except (ImportError, OSError, AttributeError, TypeError):
        return False
    return version_number() >= FIRST_WITH_RAR5


def streamed_files(path: Path, name: str) -> Generator[PackedFile, None, None]:
    """As they were packed, which is the only order in which a solid archive unpacks.

    A file's blocks are gone once the next is asked for. What is no plain file has no name.
    """
    with path.open("rb") as file:
        head = file.read(len(rar_headers.RAR5))
        format_name = next(FORMATS[start] for start in FORMATS if head.startswith(start))
        is_rar = not head.startswith(SEVEN_ZIP)
        if not has_libarchive():
            raise Problem(
                gettext_noop(
                    "%(file)s is a %(kind)s archive. Unpack it and add the files, "
                    "or install libarchive, with which Riyu reads it as it is."
                ),
                file=name,
                kind="RAR" if is_rar else "7z",
            )
        file.seek(0)
        checksums = rar_headers.checksums(file, name) if is_rar else repeat(None)
        with closing(_entries(path, name, format_name)) as entries:
            for number, checksum in enumerate(checksums, 1):
                if (entry := next(entries, None)) is None:
                    if is_rar:
                        raise unreadable(name, "Its end is missing")
                    return
                inner, size = _name_of(entry, number), max(entry.size or 0, 0)
                yield PackedFile(inner, size, _blocks(entry, size, checksum, f"{name}/{inner}"))


def _entries(path: Path, name: str, format_name: str) -> Generator[Any, None, None]:
    from libarchive import fd_reader

    with (
        path.open("rb", buffering=0) as file,
        _damage_named(name),
        fd_reader(file.fileno(), format_name, filter_name="none") as archive,
    ):
        yield from archive


def _name_of(entry: Any, number: int) -> str:
    if not entry.isfile or entry.islnk:
        return ""
    # A name is lost if the system's locale cannot spell it.
    written = entry.pathname or f"#{number}"
    return member_name(written if isinstance(written, str) else written.decode("utf_8", "replace"))


def _blocks(entry: Any, size: int, checksum: int | None, name: str) -> Iterator[bytes]:
    """A 7z's wrong checksum raises nothing, and shows only as a block of the wrong length."""
    left, found = size, 0
    with _damage_named(name):
        for block in entry.get_blocks(min(size + 1, limits.MEGABYTE)):
            if not block or len(block) != min(left, limits.MEGABYTE):
                raise unreadable(name, WRONG_CONTENT)
            left, found = left - len(block), crc32(block, found)
            yield block
    if left or (size and checksum not in (None, found)):
        raise unreadable(name, WRONG_CONTENT)


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    from libarchive import ArchiveError

    try:
        yield
    except ArchiveError as error:
        cause = str(error.msg or "Its headers cannot be read").rstrip(".")
        raise (encrypted(name) if "ncrypt" in cause else unreadable(name, cause)) from error
