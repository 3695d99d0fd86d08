"""Packs fictional files as RAR, 7z and the ZIPs of Windows. The RARs are stored uncompressed."""

import io
import os
import struct
import zipfile
from zlib import crc32

import pytest

from annotate.formats.libarchive_files import has_libarchive

needs_libarchive = pytest.mark.skipif(
    not has_libarchive() and not os.environ.get("CI"), reason="no libarchive"
)
RAR5_PASSWORD = b"\x24\x01\x00\x00\x0f" + bytes(32)


def _number(value):
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _header5(*fields, tail=b""):
    content = b"".join(map(_number, fields)) + tail
    content = _number(len(content)) + content
    return struct.pack("<L", crc32(content)) + content


def rar5(files, flags=0, extra=b"", stated_size=None):
    """`flags` are the archive's, and `extra` is each file's extra area."""
    parts = [b"Rar!\x1a\x07\x01\x00", _header5(1, 0, flags)]
    for name, content in files.items():
        areas = (3, len(extra)) if extra else (2,)
        tail = struct.pack("<L", crc32(content)) + b"\0\0" + _number(len(name.encode()))
        fields = 2, *areas, len(content), 4, stated_size or len(content), 0x20
        parts += [_header5(*fields, tail=tail + name.encode() + extra), content]
    return b"".join([*parts, _header5(5, 4, 0)])


def _header4(kind, flags, tail=b""):
    content = struct.pack("<BHH", kind, flags, 7 + len(tail)) + tail
    return struct.pack("<H", crc32(content) & 0xFFFF) + content


def rar4(files, flags=0, file_flags=0):
    parts = [b"Rar!\x1a\x07\x00", _header4(0x73, flags, bytes(6))]
    for name, content in files.items():
        size, written = len(content), name.encode()
        fields = size, size, 2, crc32(content), 0, 20, 0x30, len(written), 0x20
        tail = struct.pack("<LLBLLBBHL", *fields) + written
        parts += [_header4(0x74, 0x8200 | file_flags, tail), content]
    return b"".join([*parts, _header4(0x7B, 0x4000)])


def seven_zip(files, compression="lzma2"):
    """It is solid: one stream holds all the files."""
    from libarchive import custom_writer

    file = io.BytesIO()
    with custom_writer(file.write, "7zip", options=f"compression={compression}") as archive:
        for name, content in files.items():
            archive.add_file_from_memory(name, len(content), content)
    return file.getvalue()


def windows_zip(files, code_page, has_unicode_field):
    """zipfile writes only ASCII and UTF-8, so each name is put in place of one as long."""
    written = {name: name.encode(code_page, "replace") for name in files}
    stand_ins = {name: f"{at}".ljust(len(written[name]), "~") for at, name in enumerate(files)}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(stand_ins[name])
            if has_unicode_field:
                field = struct.pack("<BL", 1, crc32(written[name])) + name.encode()
                entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(entry, content)
    packed = file.getvalue()
    for name in files:
        packed = packed.replace(stand_ins[name].encode(), written[name])
    return packed
