"""The cells of an Excel workbook, as the text that a CSV file would hold."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from annotate.formats import limits
from annotate.formats.rows import Cells
from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop

WORKBOOK_PART = re.compile(rb"xl/(workbook|worksheets|sharedStrings|styles|theme|drawings|_rels)")
# Excel cuts longer text to this length without a word.
LONGEST_CELL = 32_767
# How a workbook stores control characters, the carriage return among them.
ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
# Styles and data validation that openpyxl cannot keep are of no concern to a reader.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(source: Source) -> bool:
    return source.head.startswith(b"PK\x03\x04") and bool(WORKBOOK_PART.search(source.head))


def sheets(source: Source) -> Iterator[Iterator[Cells | Problem]]:
    """The rows of each visible sheet. A formula gives the value that was last saved."""
    # Imported here to keep it out of the web server's start-up.
    from openpyxl import load_workbook

    saved = source.stream.read(limits.MAX_WORKBOOK_BYTES + 1)
    with _damage_named(source.name):
        if (
            len(saved) > limits.MAX_WORKBOOK_BYTES
            or _unpacked_size(saved) > limits.MAX_WORKBOOK_BYTES
        ):
            raise Problem(
                gettext_noop("%(file)s unpacks to more than %(limit)s MB. Save it as CSV."),
                file=source.name,
                limit=limits.MAX_WORKBOOK_BYTES // limits.MEGABYTE,
            )
        book = load_workbook(io.BytesIO(saved), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield _rows(sheet, source.name)


def _unpacked_size(saved: bytes) -> int:
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(saved)).infolist())


def _rows(sheet: Any, name: str) -> Iterator[Cells | Problem]:
    # Some programs record too small a size for the sheet, which would hide rows.
    sheet.reset_dimensions()
    with _damage_named(name):
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = Cells(f"{name}[{sheet.title}]:{number}", [_text(value) for value in row])
            if any(len(text) == LONGEST_CELL for text in cells.values):
                yield Problem(
                    gettext_noop(
                        "%(place)s: a cell is full, so Excel has probably cut its text short. "
                        "Add that text as a file of its own."
                    ),
                    place=cells.place,
                )
            else:
                yield cells


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = "" if value is None else str(value)
    return ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), text)


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    # Damage surfaces from the ZIP reader, the XML parser or openpyxl, with no common base class.
    except Exception as error:
        raise Problem(
            gettext_noop("%(file)s: the workbook is cut off or damaged. Save it again."), file=name
        ) from error
