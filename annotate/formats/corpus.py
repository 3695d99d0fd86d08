"""Japanese documents from JSON Lines, a JSON array, a table or plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from annotate.formats.languages import only_if_japanese, require_japanese
from annotate.formats.reading import read_records
from annotate.formats.rows import Row
from annotate.formats.sources import JAPANESE, Source
from annotate.formats.tables import has_named_rows, named_rows
from models_app.problems import Problem
from models_app.progress import Progress, silent

# Plain text without blank lines is cut at the first sentence end after this many characters,
DOCUMENT_CHARACTERS = 1_000
# and at any line end after this many.
UNPUNCTUATED_CHARACTERS = 20_000
SENTENCE_END = re.compile(r"[。．！？!?][」』）)]*\s*\Z")
AFTER_FULL_STOP = re.compile(r"(?<=。)(?![」』）)\s])")


@dataclass(frozen=True)
class TextRecord:
    id: str
    text: str
    place: str
    key: str | int = ""


def read_corpus(
    path: Path, name: str, progress: Progress = silent
) -> Iterator[TextRecord | Problem]:
    return only_if_japanese(read_records(path, name, progress, JAPANESE, _rows, _document), name)


def _rows(source: Source) -> Iterator[Row | Problem]:
    return named_rows(source, ["text"]) if has_named_rows(source, ["text"]) else _paragraphs(source)


def _paragraphs(source: Source) -> Iterator[Row]:
    text = place = ""
    for piece_place, piece in _pieces(source):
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


def _pieces(source: Source) -> Iterator[tuple[str, str]]:
    """Lines with their places; a very long line comes sentence by sentence."""
    for number, line in enumerate(source.lines(), 1):
        if len(line) < UNPUNCTUATED_CHARACTERS:
            yield f"{source.name}:{number}", line
            continue
        for index, sentence in enumerate(AFTER_FULL_STOP.split(line), 1):
            yield f"{source.name}:{number}#{index}", sentence


def _document(row: Row) -> TextRecord:
    text = row.text("text")
    require_japanese(text, row.place)
    return TextRecord(row.word("id"), text, row.place, row.key())
