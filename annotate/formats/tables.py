"""Rows from CSV, TSV or a workbook, under a header that is found by its column names."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice, takewhile

from annotate.formats import limits
from annotate.formats.headers import Names, WantedHeaders, column_titles
from annotate.formats.json_rows import is_json, json_rows
from annotate.formats.rows import Cells, Row
from annotate.formats.sources import Source
from annotate.formats.spreadsheet import unguarded
from annotate.formats.workbooks import is_workbook, sheets
from models_app.problems import Problem, gettext_noop

# Puts right the cells of a row, where a kind of table is known to be saved wrongly.
Mend = Callable[[list[str]], list[str]]
SEPARATORS = ",\t;|，"
TABLE_NAME = re.compile(r"\.(csv|tsv)(\.gz|\.bz2)?\Z", re.IGNORECASE)
DITTOS = {"〃", "″", "”", "同上", "仝上", "同前", "ditto"}
TOOL_HEADER = re.compile(r"[^\r\n]*\bannotation_id\b|id,text,[^\r\n]*\bComments\b")
# The default, 131,072 characters, is less than a long judgment.
csv.field_size_limit(limits.MAX_HELD_CHARACTERS)


def named_rows(
    source: Source, needed: Names, others: Sequence[Names] = (), mend: Mend | None = None
) -> Iterator[Row | Problem]:
    """The rows of JSON, or of a table that has the `needed` columns or one set of `others`."""
    wanted = WantedHeaders([needed, *others], source.columns)
    if is_workbook(source):
        return _workbook_rows(source, wanted, mend)
    if is_json(source):
        return json_rows(source)
    separator, header = _likeliest_header(source, wanted, mend)
    if wanted.lacking(header):
        raise wanted.not_found(source.name, header)
    # Spaces after a separator are layout only where the header has them too.
    padded = any(cell.startswith(" ") for cell in header[1:])
    return _under_header(_mended(_lines(source, separator, padded), mend), wanted)


def has_named_rows(source: Source, needed: Names, others: Sequence[Names] = ()) -> bool:
    """False for plain text, where a line that says only 本文 is a heading and not a header."""
    if is_workbook(source) or is_json(source) or TABLE_NAME.search(source.name):
        return True
    wanted = WantedHeaders([needed, *others], source.columns)
    separator, header = _likeliest_header(source, wanted)
    return separator != "，" and len(header) > 1 and not wanted.lacking(header)


def _mended(lines: Iterable[Cells | Problem], mend: Mend | None) -> Iterator[Cells | Problem]:
    for line in lines:
        yield Cells(line.place, mend(line.values)) if mend and isinstance(line, Cells) else line


def _likeliest_header(
    source: Source, wanted: WantedHeaders, mend: Mend | None = None
) -> tuple[str, Sequence[str]]:
    top = [
        line[: limits.MAX_HEADER_CHARACTERS]
        for line in islice(io.StringIO(source.opening, newline=None), limits.MAX_TITLE_ROWS)
    ]
    readings = (
        (separator, (mend or list)(next(csv.reader([line], delimiter=separator))))
        for line in top
        for separator in SEPARATORS
    )
    return min(readings, key=lambda found: len(wanted.lacking(found[1])), default=(",", []))


def _lines(source: Source, separator: str, padded: bool) -> Iterator[Cells | Problem]:
    reader = csv.reader(source.lines(), delimiter=separator, skipinitialspace=padded, strict=True)
    # Label Studio's and doccano's tables guard no cell, so an apostrophe there is text.
    is_guarded = not TOOL_HEADER.match(source.opening)
    while True:
        place = f"{source.name}:{reader.line_num + 1}"
        try:
            yield Cells(place, list(map(unguarded, next(reader))) if is_guarded else next(reader))
        except StopIteration:
            return
        except csv.Error:
            yield Problem(
                gettext_noop(
                    "%(place)s: a quotation mark is not closed, or text follows the closing one."
                ),
                place=place,
            )


def _workbook_rows(
    source: Source, wanted: WantedHeaders, mend: Mend | None
) -> Iterator[Row | Problem]:
    """Every sheet that has the header is read, since people often keep a sheet each."""
    headers = []
    for sheet in (_mended(one, mend) for one in sheets(source)):
        top = list(islice(sheet, limits.MAX_TITLE_ROWS))
        candidates = (cells.values for cells in top if isinstance(cells, Cells))
        headers.append(min(candidates, key=lambda row: len(wanted.lacking(row)), default=[]))
        if not wanted.lacking(headers[-1]):
            yield from _under_header(chain(top, sheet), wanted, ragged=True)
    best = min(headers, key=lambda row: len(wanted.lacking(row)), default=[])
    if wanted.lacking(best):
        raise wanted.not_found(source.name, best)


def _under_header(
    lines: Iterable[Cells | Problem], wanted: WantedHeaders, ragged: bool = False
) -> Iterator[Row | Problem]:
    """In a `ragged` table a row may end early, or have notes beside it, and still be sound."""
    header: Sequence[str] = []
    columns: dict[str, int] = {}
    headers: dict[str, str] = {}
    above: dict[str, str] = {}
    for line in lines:
        if isinstance(line, Problem):
            yield line
        elif not header:
            if not wanted.lacking(line.values):
                header, columns = line.values, wanted.columns(line)
                shown = column_titles(header)
                headers = {name: shown[at] for name, at in columns.items()}
        elif line.values == header or _is_filler(line.values):
            continue
        elif ragged:
            padded = [*line.values, *[""] * len(header)]
            yield _without_dittos(_row(line.place, padded, columns, headers), above)
        elif "".join(line.values[len(header) :]).strip():
            yield Problem(
                gettext_noop(
                    "%(place)s: the row has more cells than the header. "
                    "Put quotation marks around a cell that holds the separator."
                ),
                place=line.place,
            )
        else:
            yield _without_dittos(_row(line.place, line.values, columns, headers), above)


def _is_filler(values: Sequence[str]) -> bool:
    """An empty row, a rule under the header, a comment or a code fence."""
    filled = [value for value in values if value.strip(" \t\u3000\xa0\x1a:=+-")]
    return not filled or (len(filled) == 1 and values[0].startswith(("# ", "```")))


def _row(
    place: str, values: Sequence[str], columns: dict[str, int], headers: dict[str, str]
) -> Row:
    fields = {name: values[at] for name, at in columns.items() if at < len(values)}
    # Text that is too long for one cell goes on in the columns text_2, text_3 and so on.
    for name in ("text", "gist"):
        for number in takewhile(lambda n: f"{name}_{n}" in fields, count(2)):  # noqa: B023
            fields[name] = fields.get(name, "") + fields.pop(f"{name}_{number}")
    return Row(place, fields, headers, fields, is_cells=True)


def _without_dittos(row: Row, above: dict[str, str]) -> Row | Problem:
    """`above` holds each column's last filled cell. What a program wrote is taken as it is."""
    if row.fields.keys() & {"evaluation_set", "annotation_id"}:
        return row
    fields = dict(row.fields)
    for name, cell in row.fields.items():
        if name in ("comment", "comments") or not (word := cell.strip()):
            continue
        if word[:10].casefold() not in DITTOS:
            above[name] = cell
        elif name in above:
            fields[name] = above[name]
        elif name == "annotator":
            template = gettext_noop('%(place)s: "%(mark)s" repeats a name, but none is above it.')
            return Problem(template, place=row.place, mark=word)
    return replace(row, fields=fields)


def top_rows(
    source: Source, wanted: WantedHeaders, most: int, mend: Mend | None = None
) -> list[list[str]]:
    """The likeliest header, whatever it names, and the first rows under it."""
    if is_workbook(source):
        tables = [list(islice(sheet, limits.MAX_TITLE_ROWS + most)) for sheet in sheets(source)]
    else:
        separator, header = _likeliest_header(source, wanted, mend)
        if wanted.lacking(header) or len(header) < 2:
            separator = max(SEPARATORS[:-1], key=lambda one: _width(source.opening, one))
        tables = [list(islice(_lines(source, separator, False), limits.MAX_TITLE_ROWS + most))]
    filled = [
        [
            one.values
            for one in _mended(table, mend)
            if isinstance(one, Cells) and not _is_filler(one.values)
        ]
        for table in tables
    ]

    def merit(rows: list[list[str]]) -> tuple[bool, int]:
        return not wanted.lacking(rows[0]), sum(bool(cell.strip()) for cell in rows[0])

    starts = (rows[at : at + most + 1] for rows in filled for at in range(len(rows)))
    return max(starts, key=merit, default=[])


def _width(opening: str, separator: str) -> tuple[bool, int]:
    """Whether the separator cuts the first few whole rows alike, and how many cells it gives."""
    rows = csv.reader(io.StringIO(opening, newline=""), delimiter=separator)
    widths = [len(row) for row in islice(rows, limits.MAX_TITLE_ROWS)]
    cells = max((width * widths.count(width) for width in widths if width > 1), default=0)
    return cells > 0 and len(set(widths) - {0}) == 1, cells
