"""What a RAR's headers say, where libarchive would report damage, or nothing at all.

It checks no file that is stored uncompressed, takes an encrypted one for its content, and takes an
archive that is cut off in a header to end there.
"""

import io
import struct
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from annotate.formats.packed_files import encrypted, one_of_several_parts, unreadable
from models_app.problems import Problem, gettext_noop

RAR4, RAR5 = b"Rar!\x1a\x07\x00", b"Rar!\x1a\x07\x01\x00"
MOST_HEADERS_A_FILE = 100
LONGEST_HEADER = 65_535


class _Header(NamedTuple):
    is_file: bool = False
    is_end: bool = False
    checksum: int | None = None
    # Of what follows it.
    packed_size: int = 0


def checksums(file: BinaryIO, name: str) -> Iterator[int | None]:
    """The CRC-32 of each file and folder, if it has one. Raises a Problem if it cannot be read."""
    is_rar5 = file.read(len(RAR5)) == RAR5
    next_header: Callable[[BinaryIO, str], _Header] = _rar5_header if is_rar5 else _rar4_header
    size, others = file.seek(0, io.SEEK_END), 0
    file.seek(len(RAR5 if is_rar5 else RAR4))
    while others < MOST_HEADERS_A_FILE:
        try:
            header = next_header(file, name)
        except struct.error:
            break
        if header.is_end:
            return
        file.seek(min(file.tell() + header.packed_size, size))
        others = 0 if header.is_file else others + 1
        if header.is_file:
            yield header.checksum
    raise unreadable(name, "Its end is missing")


def _rar4_header(file: BinaryIO, name: str) -> _Header:
    kind, flags, size = struct.unpack("<2xBHH", file.read(7))
    rest = _exactly(file, size - 7)
    is_main, is_file, is_end = kind == 0x73, kind == 0x74, kind == 0x7B
    if is_main and flags & 0x01:
        raise one_of_several_parts(name)
    if (is_main and flags & 0x80) or (is_file and flags & 0x04):
        raise encrypted(name)
    if (is_main and flags & 0x08) or (is_file and flags & 0x10):
        raise Problem(
            gettext_noop(
                "%(file)s is a solid archive in the older format RAR 4, which libarchive cannot "
                "read. Unpack it and add the files, or pack them again as 7z."
            ),
            file=name,
        )
    has_data = is_file or flags & 0x8000
    packed_size = struct.unpack_from("<L", rest)[0] if has_data else 0
    checksum = struct.unpack_from("<L", rest, 9)[0] if is_file else None
    return _Header(is_file, is_end, checksum, packed_size)


def _rar5_header(file: BinaryIO, name: str) -> _Header:
    _exactly(file, 4)  # Its own checksum.
    fields = io.BytesIO(content := _exactly(file, _number(file)))
    kind, flags = _number(fields), _number(fields)
    is_main, is_file, is_password, is_end = kind == 1, kind == 2, kind == 4, kind == 5
    extra_size = _number(fields) if flags & 0x01 else 0
    packed_size = _number(fields) if flags & 0x02 else 0
    if is_main and _number(fields) & 0x01:
        raise one_of_several_parts(name)
    if is_password or (is_file and _has_password(content[len(content) - extra_size :])):
        raise encrypted(name)
    return _Header(is_file, is_end, _rar5_checksum(fields) if is_file else None, packed_size)


def _rar5_checksum(fields: BinaryIO) -> int | None:
    flags, _size, _attributes = _number(fields), _number(fields), _number(fields)
    has_time, has_checksum = flags & 0x02, flags & 0x04
    _exactly(fields, 4 if has_time else 0)
    return int.from_bytes(_exactly(fields, 4), "little") if has_checksum else None


def _has_password(extra_area: bytes) -> bool:
    records = io.BytesIO(extra_area)
    while records.tell() < len(extra_area):
        if _exactly(records, _number(records)).startswith(b"\x01"):
            return True
    return False


def _exactly(stream: BinaryIO, size: int) -> bytes:
    if not 0 <= size <= LONGEST_HEADER or len(content := stream.read(size)) < size:
        raise struct.error
    return content


def _number(stream: BinaryIO) -> int:
    """Seven bits a byte, the lowest first."""
    number = 0
    for place in range(10):
        (byte,) = _exactly(stream, 1)
        number |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            break
    return number
