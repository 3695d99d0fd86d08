"""Rows from CSV, TSV or a workbook, under a header that is found by its column names."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from annotate.formats import limits
from annotate.formats.json_rows import is_json, json_rows
from annotate.formats.rows import Cells, Row, field_name, spelling
from annotate.formats.sources import Source
from annotate.formats.workbooks import is_workbook, sheets
from models_app.problems import Problem, gettext_noop

SEPARATORS = ",\t;|，"
TABLE_NAME = re.compile(r"\.(csv|tsv)(\.gz)?\Z", re.IGNORECASE)
# The default, 131,072 characters, is less than a long judgment.
csv.field_size_limit(limits.MAX_HELD_CHARACTERS)


def named_rows(source: Source, needed: Sequence[str]) -> Iterator[Row | Problem]:
    """The rows of JSON, or of a table that has the `needed` columns."""
    if is_workbook(source):
        return _workbook_rows(source, needed)
    if is_json(source):
        return json_rows(source)
    separator, header = _likeliest_header(source, needed)
    if _lacking(header, needed):
        raise _no_header(source.name, header, needed)
    # Spaces after a separator are layout only where the header has them too.
    padded = any(cell.startswith(" ") for cell in header[1:])
    return _under_header(_lines(source, separator, padded), needed)


def has_named_rows(source: Source, needed: Sequence[str]) -> bool:
    """False for plain text, where a line that says only 本文 is a heading and not a header."""
    if is_workbook(source) or is_json(source) or TABLE_NAME.search(source.name):
        return True
    separator, header = _likeliest_header(source, needed)
    return separator != "，" and len(header) > 1 and not _lacking(header, needed)


def _likeliest_header(source: Source, needed: Sequence[str]) -> tuple[str, Sequence[str]]:
    top = [
        line[: limits.MAX_HEADER_CHARACTERS]
        for line in islice(io.StringIO(source.opening, newline=None), limits.MAX_TITLE_ROWS)
    ]
    readings = (
        (separator, next(csv.reader([line], delimiter=separator)))
        for line in top
        for separator in SEPARATORS
    )
    return min(readings, key=lambda found: len(_lacking(found[1], needed)), default=(",", []))


def _lines(source: Source, separator: str, padded: bool) -> Iterator[Cells | Problem]:
    reader = csv.reader(source.lines(), delimiter=separator, skipinitialspace=padded, strict=True)
    while True:
        place = f"{source.name}:{reader.line_num + 1}"
        try:
            yield Cells(place, next(reader))
        except StopIteration:
            return
        except csv.Error:
            yield Problem(
                gettext_noop(
                    "%(place)s: a quotation mark is not closed, or text follows the closing one."
                ),
                place=place,
            )


def _workbook_rows(source: Source, needed: Sequence[str]) -> Iterator[Row | Problem]:
    """Every sheet that has the header is read, since people often keep a sheet each."""
    headers = []
    for sheet in sheets(source):
        top = list(islice(sheet, limits.MAX_TITLE_ROWS))
        candidates = (cells.values for cells in top if isinstance(cells, Cells))
        headers.append(min(candidates, key=lambda row: len(_lacking(row, needed)), default=[]))
        if not _lacking(headers[-1], needed):
            yield from _under_header(chain(top, sheet), needed, ragged=True)
    best = min(headers, key=lambda row: len(_lacking(row, needed)), default=[])
    if _lacking(best, needed):
        raise _no_header(source.name, best, needed)


def _under_header(
    lines: Iterable[Cells | Problem], needed: Sequence[str], ragged: bool = False
) -> Iterator[Row | Problem]:
    """In a `ragged` table a row may end early, or have notes beside it, and still be sound."""
    header: Sequence[str] = []
    columns: dict[str, int] = {}
    for line in lines:
        if isinstance(line, Problem):
            yield line
        elif not header:
            if not _lacking(line.values, needed):
                header, columns = line.values, _columns(line, needed)
        elif line.values == header or _is_filler(line.values):
            continue
        elif ragged:
            yield _row(line.place, [*line.values, *[""] * len(header)], columns)
        elif "".join(line.values[len(header) :]).strip():
            yield Problem(
                gettext_noop(
                    "%(place)s: the row has more cells than the header. "
                    "Put quotation marks around a cell that holds the separator."
                ),
                place=line.place,
            )
        else:
            yield _row(line.place, line.values, columns)


def _is_filler(values: Sequence[str]) -> bool:
    """An empty row, a rule under the header, a comment or a code fence."""
    filled = [value for value in values if value.strip(" \t\u3000\xa0\x1a:=+-")]
    return not filled or (len(filled) == 1 and values[0].startswith(("# ", "```")))


def _row(place: str, values: Sequence[str], columns: dict[str, int]) -> Row:
    return Row(place, {name: values[at] for name, at in columns.items() if at < len(values)})


def _columns(header: Cells, needed: Sequence[str]) -> dict[str, int]:
    names = [field_name(cell) for cell in header.values]
    # A column under its proper name outranks one under another.
    proper = {spelling(cell) for cell in header.values}
    columns: dict[str, int] = {}
    for at, (name, cell) in enumerate(zip(names, header.values, strict=True)):
        if name in proper and spelling(cell) != name:
            continue
        if columns.setdefault(name, at) != at and name in needed:
            raise Problem(
                gettext_noop('%(place)s: two columns could be "%(field)s". Rename one of them.'),
                place=header.place,
                field=name,
            )
    return columns


def _lacking(header: Sequence[str], needed: Sequence[str]) -> list[str]:
    names = {field_name(cell) for cell in header if len(cell) <= limits.MAX_FIELD_CHARACTERS}
    return [name for name in needed if name not in names]


def _no_header(name: str, likeliest: Sequence[str], needed: Sequence[str]) -> Problem:
    return Problem(
        gettext_noop(
            "%(file)s has no column headed %(lacking)s. "
            "One of its first %(rows)s rows must name these columns: %(needed)s."
        ),
        file=name,
        lacking=", ".join(f'"{field}"' for field in _lacking(likeliest, needed)),
        rows=limits.MAX_TITLE_ROWS,
        needed=", ".join(needed),
    )
