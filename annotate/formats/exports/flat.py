"""A row for each answer: JSON Lines, CSV and Excel."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from annotate.formats.exports.entries import ExportEntry
from annotate.formats.exports.layout import ExportLayout
from annotate.formats.spreadsheet import csv_lines
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

# Excel holds 32,767 UTF-16 units in a cell, and a character can take two.
CELL_CHARACTERS = 16_000
SHEET_ROWS = 1_048_576
# These go on in further columns, which the readers join again.
LONG_FIELDS = "text", "gist"
# What XML cannot hold, and text that would be mistaken for such an escape.
NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# JSON allows these as they are, but some programs split lines at them.
LINE_SEPARATOR = re.compile("[\x85\u2028\u2029]")


def json_line(fields: dict[str, Any]) -> str:
    line = json.dumps(fields, ensure_ascii=False)
    return LINE_SEPARATOR.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def write_json_lines(entries: Iterable[ExportEntry], layout: ExportLayout, folder: Path) -> None:
    with (folder / "labels.jsonl").open("w", encoding="utf-8", newline="") as file:
        file.writelines(map(json_line, _flat_rows(entries, layout)))


def write_csv(
    entries: Iterable[ExportEntry], layout: ExportLayout, folder: Path, progress: Progress
) -> None:
    with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        file.writelines(csv_lines(_table(entries, layout, folder, progress)))


def write_workbook(
    entries: Iterable[ExportEntry], layout: ExportLayout, folder: Path, progress: Progress
) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        made = WriteOnlyCell(sheet)
        # Past the setter, which would take a leading = for a formula and cut long text short.
        made._value = NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        made.data_type = "s"
        return made

    book = Workbook(write_only=True)
    sheet = book.create_sheet("labels")
    sheet.freeze_panes = "A2"
    try:
        for number, row in enumerate(_table(entries, layout, folder, progress), 1):
            if number > SHEET_ROWS:
                raise Problem(gettext_noop("There are more rows than Excel holds. Choose CSV."))
            sheet.append(list(map(cell, row)))
    finally:
        # Saving is also what deletes openpyxl's own copy of the rows.
        book.save(folder / "labels.xlsx")


def _flat_rows(entries: Iterable[ExportEntry], layout: ExportLayout) -> Iterator[dict[str, Any]]:
    for entry in entries:
        for answer in entry.answers:
            label = layout.label_fields(answer)
            about = {name: value for name, value in entry.about.items() if name not in label}
            yield about | label | layout.remarks(answer)


def _table(
    entries: Iterable[ExportEntry], layout: ExportLayout, folder: Path, progress: Progress
) -> Iterator[list[Any]]:
    """The longest text decides how many columns there are, so the rows wait on disk."""
    widths: dict[str, int] = {}
    count = 0
    with (spool := folder / "rows").open("w+", encoding="utf-8") as file:
        for row in _flat_rows(entries, layout):
            file.write(json_line(row))
            count += 1
            for name, value in row.items():
                cells = -(-len(value) // CELL_CHARACTERS) if name in LONG_FIELDS else 1
                widths[name] = max(widths.get(name, 1), cells)
        columns = [(name, 0) for name in widths]
        columns += [(name, at) for name, width in widths.items() for at in range(1, width)]
        yield [f"{name}_{at + 1}" if at else name for name, at in columns]
        file.seek(0)
        for done, row in enumerate(map(json.loads, file)):
            progress(done / count)
            yield [_piece(row[name], at, widths[name]) for name, at in columns]
    spool.unlink()


def _piece(value: Any, at: int, width: int) -> Any:
    if width > 1:
        return value[at * CELL_CHARACTERS : (at + 1) * CELL_CHARACTERS]
    return json.dumps(value) if isinstance(value, list) else value
