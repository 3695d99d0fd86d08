"""The bytes of a file, unpacked if gzip or bzip2 has packed it."""

import bz2
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from annotate.formats import limits
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

GZIP_START = b"\x1f\x8b"
BZIP2_START = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)")
# bz2 has no error of its own.
DAMAGE = (EOFError, zlib.error, OSError)
# Deflate cannot pack tighter than this.
GREATEST_RATIO = 1032


class Unpacked(io.RawIOBase):
    """Ends early at damage and keeps it in `fault`, so that the rows before it are still read."""

    def __init__(self, file: io.BufferedReader, name: str, progress: Progress) -> None:
        self.file: io.BufferedIOBase = file
        self.name, self.progress = name, progress
        self.size = os.fstat(file.fileno()).st_size if file.seekable() else 0
        if _may_pass_limit(file.peek(10), self.size):
            _require_within_limit(file, name)
        self.source = _unpacking(file)
        self.given = 0
        self.fault: Problem | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        filled = 0
        while filled < len(buffer) and (piece := self._piece(len(buffer) - filled)):
            buffer[filled : filled + len(piece)] = piece
            filled += len(piece)
        self.given += filled
        if self.source is not self.file and self.given > limits.MAX_EXPANDED_BYTES:
            raise too_large_unpacked(self.name)
        if self.size:
            self.progress(min(self.file.tell() / self.size, 1.0))
        return filled

    def peek_rest(self, most: int) -> bytes:
        """What is still unread, up to `most` bytes. Reading then goes on through these alone."""
        rest = io.BytesIO()
        while piece := self._piece(min(limits.MEGABYTE, most - rest.tell())):
            rest.write(piece)
        self.size = rest.tell()
        rest.seek(0)
        self.file = self.source = rest
        return rest.getvalue()

    def _piece(self, size: int) -> bytes:
        if self.fault and self.source is not self.file:
            return b""
        try:
            return self.source.read1(size)
        except DAMAGE:
            if self.source is self.file:
                raise
            self.fault = Problem(
                gettext_noop(
                    "%(file)s: the compressed data is cut off or damaged. Copy the file again."
                ),
                file=self.name,
            )
            return b""


def _unpacking(file: io.BufferedReader) -> io.BufferedIOBase:
    start = file.peek(10)
    if start.startswith(GZIP_START):
        return gzip.GzipFile(fileobj=file)
    return bz2.BZ2File(file) if BZIP2_START.match(start) else file


def _may_pass_limit(start: bytes, size: int) -> bool:
    """A pipe has no size. A kilobyte or two of bzip2 can hold more than the limit."""
    if start.startswith(GZIP_START):
        return size * GREATEST_RATIO > limits.MAX_EXPANDED_BYTES
    return bool(size and BZIP2_START.match(start))


def _require_within_limit(file: io.BufferedReader, name: str) -> None:
    """Unpacking alone takes seconds, where reading the rows up to the limit could take an hour."""
    with suppress(*DAMAGE), _unpacking(file) as trial:
        while trial.read(limits.MEGABYTE):
            if trial.tell() > limits.MAX_EXPANDED_BYTES:
                raise too_large_unpacked(name)
    file.seek(0)


def too_large_unpacked(name: str) -> Problem:
    return Problem(
        gettext_noop("%(file)s unpacks to more than %(limit)s MB. Split it into smaller files."),
        file=name,
        limit=limits.MAX_EXPANDED_BYTES // limits.MEGABYTE,
    )


@contextmanager
def unpacked(path: Path, name: str, progress: Progress) -> Iterator[Unpacked]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Problem(
            gettext_noop("%(file)s cannot be opened: %(cause)s."),
            file=name,
            cause=str(error.strerror),
        ) from error
    with file:
        yield Unpacked(file, name, progress)
