"""The files inside a folder or a ZIP. Any other file stands for itself."""

from collections.abc import Iterator
from pathlib import Path
from shutil import copyfileobj
from tempfile import NamedTemporaryFile
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from charset_normalizer import from_bytes

from annotate.formats import limits
from annotate.formats.ignored_files import is_ignored_file
from annotate.formats.streams import too_large_unpacked
from models_app import archives
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part

# Office files are ZIPs too.
OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
NAMED_IN_UTF8 = 0x800


class ContainedFile(NamedTuple):
    path: Path
    name: str
    progress: Progress


def contained_files(
    path: Path, name: str, progress: Progress, encodings: list[str]
) -> Iterator[ContainedFile | Problem]:
    """A member's path is valid until the next is asked for."""
    return _Walk(name, encodings).through(ContainedFile(path, name, progress), depth=0)


class _Walk:
    def __init__(self, name: str, encodings: list[str]) -> None:
        self.name, self.encodings = name, [one for one in encodings if one != "utf_16"]
        self.unpacked_bytes = self.unpacked_files = 0

    def through(self, member: ContainedFile, depth: int) -> Iterator[ContainedFile | Problem]:
        try:
            if member.path.is_dir():
                yield from self._folder(member)
            elif _starts_as_zip(member.path):
                yield from self._zip(member, depth)
            else:
                yield member
        except Problem as problem:
            yield problem

    def _folder(self, folder: ContainedFile) -> Iterator[ContainedFile | Problem]:
        found = (one for one in folder.path.rglob("*") if one.is_file())
        present = {one.relative_to(folder.path).as_posix() for one in found}
        names = sorted(name for name in present if not is_ignored_file(name, present))
        for name, progress in zip(names, _shares(folder, [1] * len(names)), strict=True):
            self.unpacked_bytes = self.unpacked_files = 0
            inner = ContainedFile(folder.path / name, f"{folder.name.rstrip('/')}/{name}", progress)
            yield from self.through(inner, depth=0)

    def _zip(self, packed: ContainedFile, depth: int) -> Iterator[ContainedFile | Problem]:
        with archives.opened(packed.path, packed.name) as archive:
            if OFFICE_PARTS.intersection(archive.namelist()):
                yield packed
                return
            named = {one: self._name_of(one) for one in archive.infolist() if not one.is_dir()}
            present = set(named.values())
            entries = sorted(
                (one for one in named if not is_ignored_file(named[one], present)),
                key=named.__getitem__,
            )
            self._require_room(entries, packed.name, depth)
            shares = _shares(packed, [entry.file_size + 1 for entry in entries])
            for entry, progress in zip(entries, shares, strict=True):
                name = f"{packed.name}/{named[entry]}"
                yield from self._entry(archive, entry, name, progress, depth + 1)

    def _entry(
        self, archive: ZipFile, entry: ZipInfo, name: str, progress: Progress, depth: int
    ) -> Iterator[ContainedFile | Problem]:
        """Copied to a file of our naming, so that no name from outside becomes a path."""
        with NamedTemporaryFile() as copy:
            try:
                archives.require_ordinary(entry, name)
                with archives.damage_named(name), archive.open(entry) as source:
                    copyfileobj(source, copy)
            except Problem as problem:
                yield problem
                return
            copy.flush()
            yield from self.through(ContainedFile(Path(copy.name), name, progress), depth)

    def _name_of(self, entry: ZipInfo) -> str:
        """Windows writes names in its own code page, and a Mac in UTF-8 without saying so."""
        name = entry.filename
        if not name.isascii() and not entry.flag_bits & NAMED_IN_UTF8:
            written = name.encode("cp437")
            name = str(from_bytes(written, cp_isolation=self.encodings, threshold=1).best() or name)
        return name.replace("\\", "/").removeprefix("./")[: limits.MAX_FIELD_CHARACTERS]

    def _require_room(self, entries: list[ZipInfo], name: str, depth: int) -> None:
        self.unpacked_bytes += sum(entry.file_size for entry in entries)
        self.unpacked_files += len(entries)
        if self.unpacked_bytes > limits.MAX_EXPANDED_BYTES:
            raise too_large_unpacked(self.name)
        if depth >= limits.MAX_ZIP_DEPTH or self.unpacked_files > limits.MAX_ZIPPED_FILES:
            raise Problem(
                gettext_noop(
                    "%(file)s holds too many files, or ZIPs within ZIPs within ZIPs. "
                    "Unpack it, and add it in parts."
                ),
                file=name,
            )


def _starts_as_zip(path: Path) -> bool:
    """A pipe is not looked into, since what is read from it is gone."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    except OSError:
        return False


def _shares(whole: ContainedFile, sizes: list[int]) -> Iterator[Progress]:
    if not sizes:
        raise Problem(gettext_noop("%(file)s holds no files."), file=whole.name)
    done, total = 0, sum(sizes)
    for size in sizes:
        yield part(whole.progress, done / total, (done + size) / total)
        done += size
