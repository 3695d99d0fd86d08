"""Japanese documents from JSON Lines, a JSON array, a table or plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from annotate.formats import limits
from annotate.formats.json_rows import is_json, json_rows
from annotate.formats.languages import KANA, may_be_japanese
from annotate.formats.reading import read_records
from annotate.formats.rows import Row
from annotate.formats.sources import JAPANESE, Source
from models_app.problems import Problem, gettext_noop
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


def read_corpus(
    path: Path, name: str, progress: Progress = silent
) -> Iterator[TextRecord | Problem]:
    # A short row without kana proves nothing, but a whole file without any is not Japanese.
    doubtful: list[TextRecord] | None = []
    for outcome in read_records(path, name, progress, JAPANESE, _rows, _document):
        if doubtful is None or isinstance(outcome, Problem):
            yield outcome
            continue
        doubtful.append(outcome)
        if KANA.search(outcome.text):
            yield from doubtful
            doubtful = None
        elif len(doubtful) >= limits.MAX_OPENING_PROBLEMS:
            break
    if doubtful:
        yield _not_japanese(name)


def _rows(source: Source) -> Iterator[Row | Problem]:
    return json_rows(source) if is_json(source) else _paragraphs(source)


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
    if not may_be_japanese(text):
        raise _not_japanese(row.place)
    return TextRecord(row.word("id"), text, row.place)


def _not_japanese(place: str) -> Problem:
    return Problem(gettext_noop("%(place)s: the text is not Japanese."), place=place)
