"""The files inside a folder or an archive. Any other file stands for itself."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from annotate.formats import libarchive_files, limits, zip_files
from annotate.formats.ignored_files import is_ignored_file
from annotate.formats.packed_files import PackedFile, one_of_several_parts
from annotate.formats.streams import too_large_unpacked
from models_app import archives
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part

# Office files are ZIPs too.
OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
# Only their names tell that these are parts of a split archive.
PART_NAME = re.compile(r"\.((7z|zip)\.\d{3}|z\d\d)\Z", re.IGNORECASE)


class ContainedFile(NamedTuple):
    path: Path
    name: str
    progress: Progress


Found = Iterator[ContainedFile | Problem]


def contained_files(path: Path, name: str, progress: Progress, encodings: list[str]) -> Found:
    """A member's path is valid until the next is asked for."""
    return _Walk(encodings).through(ContainedFile(path, name, progress), depth=0)


class _Room:
    """Counts what an archive unpacks to, with the archives in it."""

    def __init__(self, outermost: ContainedFile) -> None:
        self.name, self.bytes, self.files = outermost.name, 0, 0
        in_proportion = outermost.path.stat().st_size * limits.MAX_PACKING_RATIO
        self.most_bytes = max(limits.MAX_EXPANDED_BYTES, in_proportion)

    def reserve(self, file: PackedFile) -> None:
        self.bytes += file.size
        self.files += 1
        if file.size > limits.MAX_EXPANDED_BYTES or self.bytes > self.most_bytes:
            raise too_large_unpacked(self.name)
        if self.files > limits.MAX_PACKED_FILES:
            raise Problem(
                gettext_noop(
                    "%(file)s holds more than %(limit)s files. Unpack it, and add it in parts."
                ),
                file=self.name,
                limit=f"{limits.MAX_PACKED_FILES:,}",
            )


class _Walk:
    room: _Room

    def __init__(self, encodings: list[str]) -> None:
        self.encodings = encodings

    def through(self, member: ContainedFile, depth: int) -> Found:
        signature = _signature(member.path)
        try:
            if member.path.is_dir():
                yield from self._folder(member)
            elif PART_NAME.search(member.name):
                raise one_of_several_parts(member.name)
            elif signature.startswith(zip_files.SIGNATURES):
                yield from self._zip(member, depth)
            elif signature.startswith(libarchive_files.SIGNATURES):
                yield from self._rar_or_7z(member, depth)
            else:
                yield member
        except Problem as problem:
            yield problem

    def _folder(self, folder: ContainedFile) -> Found:
        found = (one for one in folder.path.rglob("*") if one.is_file())
        present = {one.relative_to(folder.path).as_posix() for one in found}
        names = sorted(name for name in present if not is_ignored_file(name, present))
        for name, progress in zip(names, _shares(folder, [1] * len(names)), strict=True):
            inner = ContainedFile(folder.path / name, f"{folder.name.rstrip('/')}/{name}", progress)
            yield from self.through(inner, depth=0)

    def _zip(self, packed: ContainedFile, depth: int) -> Found:
        with archives.opened(packed.path, packed.name) as archive:
            if OFFICE_PARTS.intersection(archive.namelist()):
                yield packed
                return
            self._enter(packed, depth)
            files = zip_files.zipped_files(archive, packed.name, self.encodings)
            present = {file.name for file in files}
            files = [file for file in files if not is_ignored_file(file.name, present)]
            for file in files:
                self.room.reserve(file)
            shares = _shares(packed, [file.size + 1 for file in files])
            with _scratch_path() as copy:
                for file, progress in zip(files, shares, strict=True):
                    inner = ContainedFile(copy, f"{packed.name}/{file.name}", progress)
                    # A bad file of a ZIP costs only itself.
                    try:
                        yield from self._unpacked(file, inner, depth + 1)
                    except Problem as problem:
                        yield problem

    def _rar_or_7z(self, packed: ContainedFile, depth: int) -> Found:
        self._enter(packed, depth)
        listed, fault = self._listing(packed)
        present = {name for name, _ in listed}
        wanted = {name for name in present if name and not is_ignored_file(name, present)}
        if fault and not wanted:
            raise fault
        shares = _shares(packed, [size + 1 for name, size in listed if name in wanted])
        files = libarchive_files.streamed_files(packed.path, packed.name)
        with closing(files), _scratch_path() as copy:
            wanted_files = (file for file in files if file.name in wanted)
            for progress, file in zip(shares, wanted_files, strict=False):
                inner = ContainedFile(copy, f"{packed.name}/{file.name}", progress)
                yield from self._unpacked(file, inner, depth + 1)
        if fault:
            raise fault

    def _listing(self, packed: ContainedFile) -> tuple[list[tuple[str, int]], Problem | None]:
        """Names and sizes up to any damage. One past a limit is thus refused before any row."""
        listed: list[tuple[str, int]] = []
        with closing(libarchive_files.streamed_files(packed.path, packed.name)) as files:
            while True:
                try:
                    file = next(files, None)
                except Problem as fault:
                    return listed, fault
                if file is None:
                    return listed, None
                # Ignored files count too, since a solid archive unpacks them to pass them.
                self.room.reserve(file)
                listed.append((file.name, file.size))
                if len(listed) % 1_000 == 0:
                    packed.progress(0)

    def _enter(self, packed: ContainedFile, depth: int) -> None:
        if depth >= limits.MAX_ARCHIVE_DEPTH:
            raise Problem(
                gettext_noop(
                    "%(file)s is an archive within an archive within another. "
                    "Unpack it, and add the files."
                ),
                file=packed.name,
            )
        if not depth:
            self.room = _Room(packed)

    def _unpacked(self, file: PackedFile, copy: ContainedFile, depth: int) -> Found:
        with copy.path.open("wb") as target:
            target.writelines(file.blocks)
        yield from self.through(copy, depth)
        copy.path.unlink()


@contextmanager
def _scratch_path() -> Iterator[Path]:
    """Of our naming, so that no name from outside becomes a path."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder, "member")


def _signature(path: Path) -> bytes:
    """A pipe is not looked into, since what is read from it is gone."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(8)
    except OSError:
        return b""


def _shares(whole: ContainedFile, sizes: list[int]) -> Iterator[Progress]:
    if not sizes:
        raise Problem(gettext_noop("%(file)s holds no files."), file=whole.name)
    done, total = 0, sum(sizes)
    for size in sizes:
        yield part(whole.progress, done / total, (done + size) / total)
        done += size
