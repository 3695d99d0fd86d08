"""Texts together with the labels that people gave them elsewhere, as a project takes them in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from annotate.formats import corpus, judgments
from annotate.formats.answers import Answer, gist_answers, pair_answers
from annotate.formats.given_pairs import from_clauses, from_marks, has_clauses
from annotate.formats.languages import only_if_japanese
from annotate.formats.marks import YES, is_from_a_tool, marks_on, with_controls_named
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row, spelling
from annotate.formats.sources import CHINESE, JAPANESE
from models_app.causal.mine import FoundPair
from models_app.problems import Problem
from models_app.progress import Progress, silent

Record = TypeVar("Record", judgments.JudgmentRecord, corpus.TextRecord)
# A table of labels alone names texts that the project has already.
BY_REFERENCE = ("item", "annotator", "label"), ("id", "annotator", "label")


@dataclass(frozen=True)
class Labelled(Generic[Record]):
    record: Record
    answers: list[Answer]
    # For Japanese text, where the row is one ready-made pair and not a document to mine.
    pair: FoundPair | None = None

    @property
    def text(self) -> str:
        return self.record.text


@dataclass(frozen=True)
class Reference:
    """Its answers can be read once the text that it names is known."""

    id: str
    row: Row
    # It passes for Japanese, as what it names has done.
    text = "の"

    def answers(self, text: str, *, of_gists: bool) -> list[Answer]:
        marks, place = marks_on(self.row, text), self.row.place
        return gist_answers(marks, text, place) if of_gists else pair_answers(marks, place)


def read_labelled_judgments(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[Labelled[judgments.JudgmentRecord] | Reference | Problem]:
    rows = partial(judgments.rows_of, others=BY_REFERENCE)
    return read_records(path, name, progress, CHINESE, rows, _judgment, columns)


def read_labelled_corpus(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[Labelled[corpus.TextRecord] | Reference | Problem]:
    rows = partial(corpus.rows_of, others=BY_REFERENCE)
    return only_if_japanese(
        read_records(path, name, progress, JAPANESE, rows, _text, columns), name
    )


def _reference(row: Row) -> Reference | None:
    if "annotator" not in row.fields or row.fields.keys() & {"text", "jfullx", "cause", "effect"}:
        return None
    return Reference(row.word("item") or row.word("id", required=True), row)


def _judgment(row: Row) -> Labelled[judgments.JudgmentRecord] | Reference:
    row = with_controls_named(row)
    if reference := _reference(row):
        return reference
    record = judgments.judgment_in(row)
    # Spans with no label and no person are a model's, as `gist_suggest` writes them.
    is_labelled = is_from_a_tool(row) or "label" in row.fields or "annotator" in row.fields
    if official := row.word("official"):
        is_labelled = spelling(official) not in YES
        record = replace(record, gist="") if is_labelled else record
    marks = marks_on(row, record.text) if is_labelled else []
    return Labelled(record, gist_answers(marks, record.text, row.place))


def _text(row: Row) -> Labelled[corpus.TextRecord] | Reference:
    row = with_controls_named(row)
    if reference := _reference(row):
        return reference
    record = corpus.document_in(row)
    # A corpus may have a column of labels for something else.
    if not (has_clauses(row) or is_from_a_tool(row) or row.fields.keys() & {"annotator", "causal"}):
        return Labelled(record, [])
    marks = marks_on(row, row.text("text", required=False))
    answers = pair_answers(marks, row.place)
    if not has_clauses(row) and not answers:
        return Labelled(record, [])
    text, pair = (
        from_clauses(row) if has_clauses(row) else from_marks(record.text, marks, row.place)
    )
    return Labelled(replace(record, id=row.word("source") or record.id, text=text), answers, pair)
