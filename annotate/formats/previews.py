"""The top of a table, so that a person can say which column holds what."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from annotate.formats.headers import Names, Wanted
from annotate.formats.rows import UNCHOSEN, UNSTORABLE, field_name
from annotate.formats.sources import Source
from annotate.formats.streams import unpacked
from annotate.formats.tables import TABLE_NAME, top_rows
from annotate.formats.workbooks import is_workbook
from models_app.progress import silent

ROWS = 5
MOST_COLUMNS = 60
SHOWN_CHARACTERS = 80


@dataclass(frozen=True)
class Preview:
    name: str
    header: list[str]
    rows: list[list[str]]

    def column_for(self, field: str) -> str:
        return next((cell for cell in self.header if field_name(cell) == field), "")

    def has_any_of(self, choices: Sequence[Names]) -> bool:
        return not Wanted(choices, UNCHOSEN).lacking(self.header)


def preview(
    path: Path, name: str, encodings: list[str], choices: Sequence[Names]
) -> Preview | None:
    """None for anything but a table."""
    with unpacked(path, name, silent) as raw:
        source = Source(raw, encodings, UNCHOSEN)
        if not (is_workbook(source) or TABLE_NAME.search(name)):
            return None
        found = top_rows(source, Wanted(choices, UNCHOSEN), ROWS)
    if not found:
        return None
    header, *rows = ([UNSTORABLE.sub("\ufffd", one) for one in row[:MOST_COLUMNS]] for row in found)
    shown = [[cell[:SHOWN_CHARACTERS] for cell in row[: len(header)]] for row in rows]
    return Preview(name, [cell.strip()[:200] for cell in header], shown)
