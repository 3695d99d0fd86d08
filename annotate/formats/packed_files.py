"""What the readers of ZIP, RAR and 7z archives share."""

from collections.abc import Iterator
from typing import NamedTuple

from annotate.formats import limits
from models_app.problems import Problem, gettext_noop


class PackedFile(NamedTuple):
    name: str
    size: int
    # Never more than `size` bytes. Raises a Problem if the file cannot be unpacked.
    blocks: Iterator[bytes]


def member_name(written: str) -> str:
    return written.replace("\\", "/").removeprefix("./")[: limits.MAX_FIELD_CHARACTERS]


def one_of_several_parts(name: str) -> Problem:
    return Problem(
        gettext_noop(
            "%(file)s is one part of an archive that was split into several. "
            "Unpack the parts together, and add the files."
        ),
        file=name,
    )


def encrypted(name: str) -> Problem:
    return Problem(
        gettext_noop("%(file)s is encrypted. Unpack it with its password, and add the files."),
        file=name,
    )


def unreadable(name: str, cause: str) -> Problem:
    return Problem(
        gettext_noop(
            "%(file)s: the archive is cut off, damaged, or packed in a way that libarchive cannot "
            "read (%(cause)s), so the rest was not read. Copy it again, or unpack it and add the "
            "files."
        ),
        file=name,
        cause=cause[:200],
    )
