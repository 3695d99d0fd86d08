"""The files of a ZIP, under the names that their owner gave them."""

import struct
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo
from zlib import crc32

from charset_normalizer import from_bytes

from annotate.formats import limits
from annotate.formats.packed_files import PackedFile, member_name
from models_app import archives

SIGNATURES = b"PK\x03\x04", b"PK\x05\x06"
NAMED_IN_UTF8 = 0x800
UNICODE_PATH_FIELD = 0x7075


def zipped_files(archive: ZipFile, name: str, encodings: list[str]) -> list[PackedFile]:
    """In order of name, and without folders."""
    entries = archive.infolist()
    files = [
        PackedFile(inner, entry.file_size, _blocks(archive, entry, f"{name}/{inner}"))
        for entry, inner in zip(entries, map(member_name, _names(entries, encodings)), strict=True)
        if not inner.endswith("/")
    ]
    return sorted(files, key=lambda file: file.name)


def _blocks(archive: ZipFile, entry: ZipInfo, name: str) -> Iterator[bytes]:
    archives.require_ordinary(entry, name)
    with archives.damage_named(name), archive.open(entry) as source:
        while block := source.read(limits.MEGABYTE):
            yield block


def _names(entries: list[ZipInfo], encodings: list[str]) -> list[str]:
    """Windows writes names in its own code page, and a Mac in UTF-8 without saying so."""
    names = [_stated_name(entry) for entry in entries]
    # Together, since one name is too short to tell its encoding by.
    written = b"\n".join(name for name in names if isinstance(name, bytes))
    candidates = [one for one in encodings if one != "utf_16"]
    best = from_bytes(written, cp_isolation=candidates, threshold=1).best()
    encoding = best.encoding if best else "cp437"
    return [name if isinstance(name, str) else name.decode(encoding, "replace") for name in names]


def _stated_name(entry: ZipInfo) -> str | bytes:
    """Bytes, if the ZIP does not say how to decode them.

    WinRAR and 7-Zip repeat the name in a Unicode field. `filename` follows that field only from
    Python 3.12, and on Windows loses any Big5 character whose second byte is a backslash.
    """
    if entry.flag_bits & NAMED_IN_UTF8:
        return entry.orig_filename
    written = entry.orig_filename.encode("cp437")
    # The field's version, and the checksum of the name that it stands for.
    opening = struct.pack("<BL", 1, crc32(written))
    for kind, field in _extra_fields(entry.extra):
        if kind == UNICODE_PATH_FIELD and field.startswith(opening) and field != opening:
            return field.removeprefix(opening).decode("utf_8", "replace")
    return written


def _extra_fields(extra: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        yield kind, extra[at + 4 : at + 4 + size]
        at += 4 + size
