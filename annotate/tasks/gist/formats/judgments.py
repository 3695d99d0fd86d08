"""Judgments from documents, saved pages, the Judicial Yuan's JSON, JSON Lines or a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from annotate.formats import limits
from annotate.formats.documents.layout import DocumentText
from annotate.formats.documents.reading import document_text, is_document
from annotate.formats.headers import Names
from annotate.formats.languages import require_chinese
from annotate.formats.pdfs import is_pdf
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, UNSTORABLE, Columns, Row, field_name, require_storable
from annotate.formats.sources import CHINESE, Source
from annotate.formats.tables import has_named_rows, named_rows
from annotate.tasks.gist.formats.case_numbers import cases_in, written
from annotate.tasks.gist.formats.compilations import gist_without_text, judgment_rows
from annotate.tasks.gist.formats.given_dates import plain_date
from annotate.tasks.gist.formats.header_tables import with_headers_as_lines, with_labels_unwrapped
from annotate.tasks.gist.formats.web_pages import is_web_page, page_text
from annotate.tasks.gist.formats.withdrawn_names import refuse_withdrawn_list
from annotate.tasks.gist.formats.withheld import is_only_a_notice, withheld_notice
from models_app.gist.text.dates import squeeze
from models_app.gist.text.gist_below import gist_below
from models_app.gist.text.header import read_header
from models_app.gist.text.margins import drop_margins
from models_app.gist.text.sections import find_parts
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent

# What a record may say about its case, and the open data's name for each.
PARTICULARS = {
    "id": "id",
    "court": "court",
    "case_type": "case_type",
    "date": "jdate",
    "title": "jtitle",
    "year": "jyear",
    "word": "jcase",
    "number": "jno",
}
_GIST_LABEL = re.compile(r"要\s*旨")


@dataclass(frozen=True)
class JudgmentRecord:
    id: str
    text: str
    gist: str
    given: dict[str, str]
    place: str
    key: str | int = ""


def read_judgments(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[JudgmentRecord | Problem]:
    return read_records(path, name, progress, CHINESE, rows_of, judgment_in, columns)


def read_judgments_with_gists(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[JudgmentRecord | Problem]:
    return read_records(path, name, progress, CHINESE, rows_of, _judgment_with_gist, columns)


def rows_of(source: Source, others: Sequence[Names] = ()) -> Iterator[Row | Problem]:
    if is_document(source):
        document = document_text(source)
        mend = with_labels_unwrapped if is_pdf(source) else with_headers_as_lines
        document = replace(document, body=mend(document.body))
    elif is_web_page(source):
        document = DocumentText(page_text(source))
    else:
        refuse_withdrawn_list(source)
        if has_named_rows(source, ["text"], others):
            return named_rows(source, ["text"], others)
        document = DocumentText(source.whole(limits.MAX_COMPILED_CHARACTERS))
    text = document.body
    if damage := UNSTORABLE.search(text):
        line = text.count("\n", 0, damage.start()) + 1
        require_storable(damage.group(), f"{source.name}:{line}")
    return (_with_notes(row, document) for row in judgment_rows(text, source.name))


def _with_notes(row: Row | Problem, document: DocumentText) -> Row | Problem:
    """As the courts append theirs. Each judgment of a compilation gets its own."""
    if isinstance(row, Problem):
        return row
    text = str(row.fields["text"])
    if not (notes := document.notes_on(f"{row.fields.get('gist', '')}{text}")):
        return row
    return replace(row, fields={**row.fields, "text": f"{text}附註：\n{notes}"})


def judgment_in(row: Row) -> JudgmentRecord:
    text = text_in(row)
    require_chinese(text, row.place)
    given = {
        name: value
        for name, open_data_name in PARTICULARS.items()
        if (value := row.word(name) or row.word(open_data_name))
    }
    if "date" in given and (day := plain_date(given.pop("date"), text, row.place)):
        given["date"] = day
    gist = row.text("gist", required=False)
    labelled = _labelled_gist(text, row.place)
    gist = gist if gist.strip() else labelled
    return JudgmentRecord(given.get("id", ""), text, gist, given, row.place, row.key())


def _labelled_gist(text: str, place: str) -> str:
    """Raises a Problem where there is no judgment below the header."""
    if "公開" not in text and not _GIST_LABEL.search(text):
        return ""
    text = drop_margins(text)
    header = read_header(text)
    cases, below = cases_in(squeeze(header.number)), text[header.end :].strip()
    if is_only_a_notice(below):
        raise withheld_notice(place, cases)
    if header.gist and "。" not in below:
        raise gist_without_text(place, written(cases[0]) if cases else header.number or header.date)
    return header.gist or gist_below(text, find_parts(text))[1]


def _judgment_with_gist(row: Row) -> JudgmentRecord:
    judgment = judgment_in(row)
    if not judgment.gist:
        raise Problem(
            gettext_noop('%(place)s: the judgment has no official gist in a "gist" field.'),
            place=row.place,
        )
    return judgment


def text_in(row: Row) -> str:
    if row.fields.get("text"):
        return row.text("text")
    if isinstance(content := row.fields.get("jfullx"), dict):
        inner = Row(row.place, {field_name(key): value for key, value in content.items()})
        if inner.word("jfullpdf") and not inner.text("jfullcontent", required=False).strip():
            raise Problem(
                gettext_noop("%(place)s: the record has no text, only a link to a PDF file."),
                place=row.place,
            )
        return inner.text("jfullcontent")
    if error := row.fields.get("error"):
        raise Problem(
            gettext_noop("%(place)s is an error report, not a judgment: %(error)s"),
            place=row.place,
            error=repr(error)[:200],
        )
    return row.text("text")
