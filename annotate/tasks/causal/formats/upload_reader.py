"""Japanese documents to mine, and ready-made pairs with their labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from annotate.formats.answers import FileAnswer
from annotate.formats.exported_sets import exported_set
from annotate.formats.headers import Names
from annotate.formats.label_owners import with_annotators
from annotate.formats.label_words import (
    CLAUSE_NAMES,
    NO_GIST_WORDS,
    PAIR_LABELS,
    PLAIN_PAIR_LABELS,
    label_word,
)
from annotate.formats.languages import only_if_japanese
from annotate.formats.marks import Mark, Region
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import JAPANESE, Source
from annotate.formats.tool_rows import fasttext_rows, is_fasttext, is_task
from annotate.formats.upload_reader import LabelledText, LabelsById, TextRecord, UploadReader
from annotate.tasks.causal.formats import corpus
from annotate.tasks.causal.formats.answers import pair_answers, with_reason
from annotate.tasks.causal.formats.given_pairs import from_clauses, from_marks, has_clauses
from models_app.causal.mine import FoundPair
from models_app.problems import Problem
from models_app.progress import Progress, silent

# Marks that Riyu does not read, since they may mean either.
_LABEL_LIKE = {
    *PAIR_LABELS,
    *NO_GIST_WORDS,
    *["ok", "ng", "o", "x", "t", "f", "△", "✓", "✔", "?", "對", "錯", "可", "不可", "正", "誤"],
    *["該当", "非該当", "該当なし", "◎", "⭕", "⭕\ufe0f", "❌", "✅", "✗"],
}


@dataclass(frozen=True, kw_only=True)
class GivenPair(LabelledText[TextRecord]):
    """A row that is one ready-made pair, and not a document to mine."""

    pair: FoundPair


class CausalUploadReader(UploadReader):
    encodings = JAPANESE
    text_headers = (("text",), ("cause", "effect"))

    def read(
        self, path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
    ) -> Iterator[LabelledText[Any] | LabelsById | Problem]:
        return only_if_japanese(super().read(path, name, progress, columns), name)

    def rows(self, source: Source, *, fields_only: bool = False) -> Iterator[Row | Problem]:
        if is_fasttext(source):
            return with_annotators(fasttext_rows(source), source.columns)
        return super().rows(source, fields_only=fields_only)

    def rows_of_file(
        self, source: Source, other_headers: Sequence[Names]
    ) -> Iterator[Row | Problem]:
        return corpus.rows_of(source, other_headers)

    def labelled_text(self, row: Row) -> LabelledText[TextRecord]:
        record, marks = corpus.document_in(row), self.marks(row)
        answers, in_set = with_reason(pair_answers(marks, row.place), row), exported_set(row)
        if not (has_clauses(row) or answers or in_set):
            return LabelledText(record, [])
        text, pair = (
            from_clauses(row) if has_clauses(row) else from_marks(record.text, marks, row.place)
        )
        record = replace(record, id=row.word("source") or record.id, text=text)
        return GivenPair(record, answers, in_set, pair=pair)

    def marks(self, row: Row, text: str | None = None) -> list[Mark]:
        return super().marks(row, text) if _has_pair_labels(row) else []

    def answers(self, marks: list[Mark], text: str, place: str) -> list[FileAnswer]:
        return pair_answers(marks, place)

    def looks_like_label(self, word: str, cell: object, row: Row) -> bool:
        return word in _LABEL_LIKE

    def item_regions(self, mark: Mark) -> list[Region]:
        return sorted(one for one in mark.regions if one.name in CLAUSE_NAMES)


def _has_pair_labels(row: Row) -> bool:
    """A corpus may have a column of labels for something else."""
    is_plain = label_word(row.fields.get("label")) in PLAIN_PAIR_LABELS
    is_named = row.fields.keys() & {"annotator", "causal", "cats"}
    return bool(has_clauses(row) or is_task(row) or is_named or is_plain)
