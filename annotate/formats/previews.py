"""The top of a table, so that a person can say which column holds what."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from annotate.formats.doubts import Doubt, Survey, Surveyor
from annotate.formats.headers import Names, WantedHeaders, column_titles
from annotate.formats.limits import MEGABYTE
from annotate.formats.rows import UNCHOSEN, UNSTORABLE, Columns, Row, field_name, spelling
from annotate.formats.sources import Source
from annotate.formats.streams import unpacked
from annotate.formats.tables import TABLE_NAME, Mend, top_rows
from annotate.formats.tool_rows import file_of
from annotate.formats.upload_reader import UploadReader
from annotate.formats.workbooks import is_workbook
from models_app.problems import Problem
from models_app.progress import silent

Files = Sequence[tuple[Path, str]]
TABLE_ENDINGS = ".csv", ".tsv", ".xlsx", ".csv.gz", ".tsv.gz", ".csv.bz2", ".tsv.bz2"
# A request would take too long over more than this. The import itself looks at everything.
MOST_PREVIEWED_BYTES = 50 * MEGABYTE
MOST_SURVEYED_BYTES = 20 * MEGABYTE
MOST_SURVEYED_ROWS = 5_000
ROWS = 5
MOST_COLUMNS = 60
SHOWN_CHARACTERS = 80


@dataclass(frozen=True)
class TablePreview:
    name: str
    header: list[str]
    rows: list[list[str]]

    def column_for(self, field: str) -> str:
        """As in the import, a column under the proper name outranks one under another."""
        cells = [cell for cell in self.header if field_name(cell) == field]
        return min(cells, key=lambda cell: spelling(cell) != field, default="")

    def has_any_of(self, choices: Sequence[Names]) -> bool:
        return not WantedHeaders(choices, UNCHOSEN).lacking(self.header)


class _Enough(Exception):
    pass


def preview_and_doubts(
    reader: UploadReader, files: Files, *, is_wanted: bool
) -> tuple[TablePreview | None, list[Doubt]]:
    """What to show before the import, if anything, and what to ask."""
    headers = reader.wanted_headers(UNCHOSEN)
    table = _first_table(files, reader.encodings, headers)
    if table and not table.has_any_of(headers):
        return table, []
    found = _survey_start(reader, files, UNCHOSEN)
    if found.doubts:
        return _of_rows(found.doubts[0].rows), found.doubts
    if is_wanted and not table and found.first_rows:
        table = _of_rows(found.first_rows)
    return table if is_wanted and table and table.header else None, []


def early_doubts(reader: UploadReader, files: Files, columns: Columns) -> list[Doubt]:
    return _survey_start(reader, files, columns).doubts


def _survey_start(reader: UploadReader, files: Files, columns: Columns) -> Survey:
    surveyor, steps = Surveyor(reader, columns), count()

    def step(share: float) -> None:
        if next(steps) > MOST_SURVEYED_ROWS:
            raise _Enough

    small = (one for one in files if one[0].is_file() and _size(one[0]) <= MOST_SURVEYED_BYTES)
    with suppress(_Enough):
        surveyor.read(small, step)
    return surveyor.findings()


def _size(path: Path) -> int:
    return path.stat().st_size


def _first_table(
    files: Files, encodings: list[str], headers: Sequence[Names]
) -> TablePreview | None:
    """A file that cannot be read is left for the import, which says why."""
    for path, name in files:
        if name.lower().endswith(TABLE_ENDINGS):
            if name.lower().endswith(".xlsx") and _size(path) > MOST_PREVIEWED_BYTES:
                return None
            with suppress(Problem):
                return preview(path, name, encodings, headers)
            break
    return None


def _of_rows(rows: list[Row]) -> TablePreview:
    headers = {name: header for row in rows for name, header in row.headers.items()}
    names = [name for name in headers if any(name in row.as_written for row in rows)]
    cells = [[_cell(row.as_written.get(name)) for name in names] for row in rows]
    return _shown(file_of(rows[0]), [[headers[name] for name in names], *cells])


def _cell(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def preview(
    path: Path, name: str, encodings: list[str], choices: Sequence[Names]
) -> TablePreview | None:
    """None for anything but a table."""
    with unpacked(path, name, silent) as raw:
        source = Source(raw, encodings, UNCHOSEN)
        is_table = is_workbook(source) or TABLE_NAME.search(name)
        return top_of_table(source, choices) if is_table else None


def top_of_table(
    source: Source, choices: Sequence[Names], mend: Mend | None = None
) -> TablePreview | None:
    found = top_rows(source, WantedHeaders(choices, UNCHOSEN), ROWS, mend)
    return _shown(source.name, found) if found else None


def _shown(name: str, found: list[list[str]]) -> TablePreview:
    header, *rows = ([UNSTORABLE.sub("\ufffd", one) for one in row[:MOST_COLUMNS]] for row in found)
    shown = [[cell[:SHOWN_CHARACTERS] for cell in row[: len(header)]] for row in rows]
    return TablePreview(name, column_titles(header), shown)
