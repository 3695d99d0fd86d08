"""Texts together with the labels that people gave them elsewhere, as a project takes them in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from annotate.formats import corpus, judgments
from annotate.formats.answers import Answer, gist_answers, pair_answers
from annotate.formats.exported_sets import ExportedSet, exported_set
from annotate.formats.given_pairs import from_clauses, from_marks, has_clauses
from annotate.formats.headers import Names
from annotate.formats.label_words import PLAIN_PAIR_LABELS, label_word
from annotate.formats.languages import only_if_japanese
from annotate.formats.marks import YES, Mark, marks_on
from annotate.formats.people import attributed
from annotate.formats.reading import read_records
from annotate.formats.replies import PERSON, owner_of_unnamed
from annotate.formats.rows import UNCHOSEN, Columns, Row, spelling
from annotate.formats.sources import CHINESE, JAPANESE, Source
from annotate.formats.tables import has_named_rows
from annotate.formats.tool_rows import fasttext_rows, is_fasttext, is_from_doccano, is_task
from models_app.causal.mine import FoundPair
from models_app.problems import Problem
from models_app.progress import Progress, silent

Record = TypeVar("Record", judgments.JudgmentRecord, corpus.TextRecord)


@dataclass(frozen=True)
class LabelledText(Generic[Record]):
    record: Record
    answers: list[Answer]
    # For Japanese text, where the row is one ready-made pair and not a document to mine.
    pair: FoundPair | None = None
    in_set: ExportedSet | None = None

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
        marks, place = marks_of(self.row, of_gists=of_gists, text=text), self.row.place
        return gist_answers(marks, text, place) if of_gists else pair_answers(marks, place)


def read_labelled_judgments(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[LabelledText[judgments.JudgmentRecord] | Reference | Problem]:
    rows = partial(labelled_rows, of_gists=True)
    return read_records(path, name, progress, CHINESE, rows, _judgment, columns)


def read_labelled_corpus(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[LabelledText[corpus.TextRecord] | Reference | Problem]:
    rows = partial(labelled_rows, of_gists=False)
    return only_if_japanese(
        read_records(path, name, progress, JAPANESE, rows, _text, columns), name
    )


def wanted_headers(columns: Columns, *, of_gists: bool) -> list[Names]:
    """The sets of columns of which a table needs one."""
    labels: list[Names] = [("annotator", "label"), *([("annotator", "gist")] if of_gists else [])]
    labels += [(name,) for name in columns if name.startswith(PERSON)]
    labels += [("label",)] if owner_of_unnamed(columns) else []
    # A table of labels alone names texts that the project has already.
    by_reference = [(key, *names) for names in labels for key in ("item", "id")]
    return [("text",), *([] if of_gists else [("cause", "effect")]), *by_reference]


def labelled_rows(
    source: Source, *, of_gists: bool, fields_only: bool = False
) -> Iterator[Row | Problem]:
    """With `fields_only`, none of running text."""
    text, *others = wanted_headers(source.columns, of_gists=of_gists)
    if not of_gists and source.name.endswith(".txt") and source.is_text and is_fasttext(source):
        return attributed(fasttext_rows(source), source.columns)
    if fields_only and not has_named_rows(source, text, others):
        return iter(())
    rows = (judgments if of_gists else corpus).rows_of(source, others)
    return attributed(rows, source.columns)


def marks_of(row: Row, *, of_gists: bool, text: str | None = None) -> list[Mark]:
    """Those that an import takes as labels. `text` is for a row that only names its text."""
    if not (_has_gist_labels(row) if of_gists else _has_pair_labels(row)):
        return []
    if of_gists and _is_gist_an_answer(row) and not row.fields.get("wording"):
        row = replace(row, fields=row.fields | {"wording": row.fields.get("gist")})
    if text is None:
        text = judgments.text_in(row) if of_gists and "jfullx" in row.fields else None
    return marks_on(row, row.text("text", required=False) if text is None else text)


def _has_gist_labels(row: Row) -> bool:
    """Spans with no label and no person are a model's, as `gist_suggest` writes them."""
    if official := row.word("official"):
        return spelling(official) not in YES
    return is_task(row) or "label" in row.fields or "annotator" in row.fields


def _has_pair_labels(row: Row) -> bool:
    """A corpus may have a column of labels for something else."""
    is_plain = label_word(row.fields.get("label")) in PLAIN_PAIR_LABELS
    is_named = row.fields.keys() & {"annotator", "causal", "cats"}
    return bool(has_clauses(row) or is_task(row) or is_named or is_plain)


def _is_gist_an_answer(row: Row) -> bool:
    """To doccano a gist is only data, and Riyu's export has an answer's own words in `wording`."""
    is_exported = "evaluation_set" in row.fields or is_task(row) or is_from_doccano(row)
    return bool(row.word("annotator")) and not is_exported


def _reference(row: Row) -> Reference | None:
    if "annotator" not in row.fields or row.fields.keys() & {"text", "jfullx", "cause", "effect"}:
        return None
    return Reference(row.word("item") or row.word("id", required=True), row)


def _with_own_id(row: Row) -> Row:
    """Label Studio's short forms write the task's number over `id`."""
    own = row.word("source_id") if "evaluation_set" in row.fields else ""
    return replace(row, fields=row.fields | {"id": own}) if own else row


def _judgment(row: Row) -> LabelledText[judgments.JudgmentRecord] | Reference:
    if reference := _reference(row):
        return reference
    record = judgments.judgment_in(_with_own_id(row))
    if not (official := row.word("official")):
        record = replace(record, gist="") if _is_gist_an_answer(row) else record
    elif spelling(official) not in YES:
        record = replace(record, gist="")
    elif not record.gist:
        # JSON-MIN wrote the spans of Riyu's first exports over the gist.
        regions = [one for mark in marks_on(row, record.text) for one in mark.regions]
        record = replace(record, gist="".join(record.text[one.start : one.end] for one in regions))
    answers = gist_answers(marks_of(row, of_gists=True, text=record.text), record.text, row.place)
    return LabelledText(record, answers, in_set=exported_set(row))


def _text(row: Row) -> LabelledText[corpus.TextRecord] | Reference:
    if reference := _reference(row):
        return reference
    record = corpus.document_in(_with_own_id(row))
    marks = marks_of(row, of_gists=False)
    answers, in_set = pair_answers(marks, row.place), exported_set(row)
    if not (has_clauses(row) or answers or in_set):
        return LabelledText(record, [])
    text, pair = (
        from_clauses(row) if has_clauses(row) else from_marks(record.text, marks, row.place)
    )
    record = replace(record, id=row.word("source") or record.id, text=text)
    return LabelledText(record, answers, pair, in_set)
