"""Japanese documents from JSON, a table, plain text, PDF, Word, ODT or RTF."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

from annotate.formats.documents.reading import document_text, is_document
from annotate.formats.headers import Names
from annotate.formats.languages import only_if_japanese, require_japanese
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import JAPANESE, Source
from annotate.formats.tables import has_named_rows, named_rows
from annotate.formats.upload_reader import TextRecord
from annotate.tasks.causal.formats import wikiextractor
from annotate.tasks.causal.formats.aozora import without_legend_and_colophon
from annotate.tasks.causal.formats.dates import read_date
from annotate.tasks.causal.formats.given_pairs import from_clauses, has_clauses
from models_app.causal.line_breaks import is_header_field
from models_app.problems import Problem
from models_app.progress import Progress, silent

# Plain text without blank lines is cut at the first sentence end after this many characters,
DOCUMENT_CHARACTERS = 1_000
# and at any line end after this many.
UNPUNCTUATED_CHARACTERS = 20_000
SENTENCE_END = re.compile(r"[。．！？!?][」』）)]*\s*\Z")
AFTER_FULL_STOP = re.compile(r"(?<=。)(?![」』）)\s])")


def read_corpus(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[TextRecord | Problem]:
    return only_if_japanese(
        read_records(path, name, progress, JAPANESE, rows_of, document_in, columns), name
    )


def rows_of(source: Source, others: Sequence[Names] = ()) -> Iterator[Row | Problem]:
    others = [("cause", "effect"), *others]
    if is_document(source):
        document = document_text(source)
        text = f"{document.body}\n{document.notes_on(document.body)}"
        return _paragraphs(io.StringIO(text, newline=""), source.name)
    if has_named_rows(source, ["text"], others):
        return filterfalse(wikiextractor.is_empty_article, named_rows(source, ["text"], others))
    if wikiextractor.has_articles(source):
        return wikiextractor.articles(source)
    return _paragraphs(source.lines(), source.name)


def _paragraphs(lines: Iterable[str], name: str) -> Iterator[Row]:
    """A URL, a date or a rule that stands alone is no document."""
    for row in _blocks(without_legend_and_colophon(lines), name):
        if not all(map(is_header_field, row.fields["text"].splitlines())):
            yield row


def _blocks(lines: Iterable[str], name: str) -> Iterator[Row]:
    text = place = ""
    for piece_place, piece in _pieces(lines, name):
        blank = not piece.strip()
        if not blank:
            place = place if text else piece_place
            text += piece
        full = len(text) >= DOCUMENT_CHARACTERS and SENTENCE_END.search(piece)
        if text and (blank or full or len(text) >= UNPUNCTUATED_CHARACTERS):
            yield Row(place, {"text": text.rstrip()})
            text = ""
    if text:
        yield Row(place, {"text": text.rstrip()})


def _pieces(lines: Iterable[str], name: str) -> Iterator[tuple[str, str]]:
    """Lines with their places; a very long line comes sentence by sentence."""
    for number, line in enumerate(lines, 1):
        if len(line) < UNPUNCTUATED_CHARACTERS:
            yield f"{name}:{number}", line
            continue
        for index, sentence in enumerate(AFTER_FULL_STOP.split(line), 1):
            yield f"{name}:{number}#{index}", sentence


def document_in(row: Row) -> TextRecord:
    text = (
        from_clauses(row)[0]
        if has_clauses(row) and not row.fields.get("text")
        else row.text("text")
    )
    require_japanese(text, row.place)
    date = read_date(row.fields.get("date") or row.fields.get("日付"))
    return TextRecord(row.word("id"), text, row.place, row.key(), date)
