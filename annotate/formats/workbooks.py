"""The cells of an Excel workbook, as the text that a CSV file would hold."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from annotate.formats.office import damage_named, package
from annotate.formats.rows import Cells
from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop

WORKBOOK_PART = re.compile(rb"xl/(workbook|worksheets|sharedStrings|styles|theme|drawings|_rels)")
# Excel cuts longer text to this length without a word.
LONGEST_CELL = 32_767
# How a workbook stores control characters, the carriage return among them.
ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")
# Styles and data validation that openpyxl cannot keep are of no concern to a reader.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def is_workbook(source: Source) -> bool:
    return source.head.startswith(b"PK\x03\x04") and bool(WORKBOOK_PART.search(source.head))


def sheets(source: Source) -> Iterator[Iterator[Cells | Problem]]:
    """The rows of each visible sheet. A formula gives the value that was last saved."""
    # Imported here to keep it out of the web server's start-up.
    from openpyxl import load_workbook

    saved = package(source)
    with damage_named(source.name):
        book = load_workbook(saved, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield _rows(sheet, source.name)


def _rows(sheet: Any, name: str) -> Iterator[Cells | Problem]:
    # Some programs record too small a size for the sheet, which would hide rows.
    sheet.reset_dimensions()
    with damage_named(name):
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
