"""CSV that opens correctly in Excel, and in which no cell runs as a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from numbers import Real

# Without this mark Excel reads UTF-8 in the computer's own code page.
BYTE_ORDER_MARK = "\ufeff"
# Excel with a CJK input language takes the full-width signs too.
FORMULA_START = re.compile(r"'*(?:[\t\r\n]|[\s\ufeff]*[=+\-@＝＋－＠])")
# Where the list separator is a semicolon, Excel starts a new cell at each unquoted one.
OTHER_SEPARATOR = re.compile("[;\t]")


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """One string a row, to be encoded as UTF-8. The first starts with a byte-order mark."""
    opening = BYTE_ORDER_MARK
    for row in rows:
        yield opening + _line([_cell(value) for value in row])
        opening = ""


def unguarded(cell: str) -> str:
    """Without the apostrophe that `csv_lines` put before it."""
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def _cell(value: object) -> object:
    if value is None:
        return ""
    if isinstance(value, Real | Decimal):
        return value if math.isfinite(value) else ""
    text = str(value)
    return f"'{text}" if FORMULA_START.match(text) else text


def _line(cells: list[object]) -> str:
    splits = any(isinstance(cell, str) and OTHER_SEPARATOR.search(cell) for cell in cells)
    line = io.StringIO(newline="")
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC if splits else csv.QUOTE_MINIMAL).writerow(cells)
    return line.getvalue()
