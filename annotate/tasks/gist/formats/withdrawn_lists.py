"""The Judicial Yuan's list of withdrawn judgments, or any table that names judgments."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from annotate.formats.headers import WantedHeaders
from annotate.formats.previews import (
    MOST_PREVIEWED_BYTES,
    TABLE_ENDINGS,
    TablePreview,
    top_of_table,
)
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row, field_name
from annotate.formats.sources import CHINESE, Source
from annotate.formats.streams import unpacked
from annotate.formats.tables import named_rows
from annotate.formats.workbooks import is_workbook
from annotate.tasks.gist.formats.court_names import court_and_case_type
from annotate.tasks.gist.formats.given_dates import plain_date
from annotate.tasks.gist.formats.withdrawn_names import (
    FILE_NAME,
    has_header_of_list,
    is_withdrawn_list,
)
from models_app.gist.law.cases import Case, read_case
from models_app.gist.text.dates import squeeze
from models_app.problems import Problem, gettext_noop
from models_app.progress import silent

# By field, the headers that hold it. The list's own come first.
HEADERS = {
    "id": ("裁判id", "id"),
    "court": ("法院名稱", "court"),
    "number": ("number",),
    "date": ("date",),
}
_USUAL = WantedHeaders([("裁判id",), ("id",), ("number",)], UNCHOSEN)
# Court and case type, year, 字別, number, day, and which file of that day. The real list has ids
# that lack the last part, and ids that end in a comma.
_ID = re.compile(r"([A-Z]{4},\d{1,3},[^,]+,\d{1,8},\d{8})(?:,(\d+))?,*(?:\.JSON)?")
_FIRST_OF_ID = re.compile(r"\s*[A-Za-z]{4}\s*")
_LAST_OF_ID = re.compile(r"\s*\d{1,3}(?:\.json)?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class ListedCase:
    place: str
    # Of its id: all but the last part, and that part.
    decision: str
    serial: str
    given: dict[str, str]

    @property
    def case(self) -> Case:
        court, case_type = court_and_case_type(self.given["court"])
        named = {"id": self.decision} if self.decision else {"case_type": case_type}
        return read_case("", self.given | named | {"court": court})


def id_parts(written: str) -> tuple[str, str]:
    """Both are empty for anything but an id of the open data."""
    found = _ID.fullmatch(squeeze(written).upper().replace("臺", "台"))
    return (found[1], found[2] or "") if found else ("", "")


def is_withdrawn_file(path: Path, name: str) -> bool:
    if FILE_NAME.search(name) or name.lower().endswith(TABLE_ENDINGS):
        with suppress(Problem), unpacked(path, name, silent) as raw:
            source = Source(raw, CHINESE, UNCHOSEN)
            if is_withdrawn_list(source):
                return True
            if is_workbook(source) and path.stat().st_size <= MOST_PREVIEWED_BYTES:
                table = top_of_table(source, _USUAL.choices)
                return table is not None and has_header_of_list(" ".join(table.header))
    return False


def top_of_list(path: Path, name: str) -> TablePreview:
    with unpacked(path, name, silent) as raw:
        table = top_of_table(Source(raw, CHINESE, UNCHOSEN), _USUAL.choices, _with_id_whole)
    if not table:
        raise Problem(gettext_noop("%(file)s holds no rows."), file=name)
    return table


def usual_columns(table: TablePreview) -> dict[str, str]:
    """The ids are wherever the cells hold them, so a column of row numbers is not taken."""
    titles = {field_name(title): title for title in reversed(table.header)}
    found = {
        name: next((titles[one] for one in headers if one in titles), "")
        for name, headers in HEADERS.items()
    }
    cells = (pair for row in table.rows for pair in zip(table.header, row, strict=False))
    with_ids = [title for title, cell in cells if id_parts(cell)[0]]
    with_ids += [title for title in table.header if id_parts(title)[0]]
    if found["id"] not in with_ids and (with_ids or found["number"]):
        found["id"] = next(iter(with_ids), "")
    return found


def names_judgments(columns: Columns) -> bool:
    return bool(columns.get("id") or columns.get("number"))


def read_withdrawn(path: Path, name: str, columns: Columns) -> Iterator[ListedCase | Problem]:
    return read_records(path, name, silent, CHINESE, _rows, _listed_case, columns)


def _rows(source: Source) -> Iterator[Row | Problem]:
    # In a table with no header, the first row has been taken for one.
    if id_parts(source.columns.get("id", ""))[0]:
        yield Row(source.name, {"id": source.columns["id"]})
    chosen = [name for name, column in source.columns.items() if column]
    yield from named_rows(source, chosen, mend=_with_id_whole)


def _with_id_whole(cells: list[str]) -> list[str]:
    """An id that was saved with no quotation marks is cut at its commas."""
    for at, cell in enumerate(cells):
        if _FIRST_OF_ID.fullmatch(cell) and id_parts(",".join(cells[at : at + 5]))[0]:
            end = at + 5 + bool(_LAST_OF_ID.fullmatch("".join(cells[at + 5 : at + 6])))
            return [*cells[:at], ",".join(cells[at:end]), *cells[end:]]
    return cells


def _listed_case(row: Row) -> ListedCase:
    given = {"court": row.word("court")}
    decision, serial = id_parts(row.word("id"))
    if not decision:
        given |= {"number": row.word("number"), "date": row.word("date")}
        given["date"] = given["date"] and plain_date(given["date"], "", row.place)
    listed = ListedCase(row.place, decision, serial, given)
    if not (decision or listed.case.number):
        raise Problem(
            gettext_noop(
                '%(place)s: "%(written)s" is neither an id such as TPSM,106,台上,116,20170112,1 '
                "nor a case number such as 106年度台上字第116號."
            ),
            place=row.place,
            written=(row.word("id") or row.word("number"))[:60],
        )
    return listed
