"""Reads texts together with the labels that people gave them elsewhere, for a project to import."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from annotate.formats.answers import FileAnswer
from annotate.formats.column_replies import PERSON, owner_of_unnamed
from annotate.formats.exported_sets import ExportedSet, exported_set
from annotate.formats.headers import Names
from annotate.formats.label_owners import with_annotators
from annotate.formats.label_words import label_word
from annotate.formats.languages import HasText
from annotate.formats.marks import Mark, Region, marks_on, require_one_question
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import EITHER, Source
from annotate.formats.tables import has_named_rows, named_rows
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent

Record = TypeVar("Record", bound=HasText)


@dataclass(frozen=True)
class TextRecord:
    id: str
    text: str
    place: str
    key: str | int = ""
    # As `Document.date` holds it.
    date: str = ""


@dataclass(frozen=True)
class LabelledText(Generic[Record]):
    record: Record
    answers: list[FileAnswer]
    in_set: ExportedSet | None = None

    @property
    def text(self) -> str:
        return self.record.text


@dataclass(frozen=True)
class LabelsById:
    """A row that names a text of the project. Its answers can be read once that text is known."""

    id: str
    row: Row
    # It passes any check of its language, as what it names has done.
    text = "の"


class UploadReader:
    """As it stands, it reads rows with `id`, `text`, and optionally `label` and `annotator`."""

    encodings = EITHER
    # A table needs one of these sets of columns, unless it holds labels alone.
    text_headers: Sequence[Names] = (("text",),)
    # The fields that can hold a named person's answer.
    answer_fields: Names = ("label",)
    # The field, if any, that holds an official label, which is nobody's answer.
    official_field = ""

    def __init__(self, labels: Sequence[str] = ()) -> None:
        self.labels = {label_word(label): label for label in labels}

    def read(
        self, path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
    ) -> Iterator[LabelledText[Any] | LabelsById | Problem]:
        return read_records(path, name, progress, self.encodings, self.rows, self._record, columns)

    def wanted_headers(self, columns: Columns) -> list[Names]:
        """The sets of columns of which a table needs one."""
        labels: list[Names] = [("annotator", name) for name in self.answer_fields]
        labels += [(name,) for name in columns if name.startswith(PERSON)]
        labels += [("label",)] if owner_of_unnamed(columns) else []
        by_id = [(key, *names) for names in labels for key in ("item", "id")]
        return [*self.text_headers, *by_id]

    def rows(self, source: Source, *, fields_only: bool = False) -> Iterator[Row | Problem]:
        """With `fields_only`, none of running text."""
        text, *others = self.wanted_headers(source.columns)
        if fields_only and not has_named_rows(source, text, others):
            return iter(())
        return with_annotators(self.rows_of_file(source, others), source.columns)

    def _record(self, row: Row) -> LabelledText[Any] | LabelsById:
        if "annotator" in row.fields and not self.has_text(row):
            return LabelsById(row.word("item") or row.word("id", required=True), row)
        # Label Studio's short forms write the task's number over `id`.
        own_id = row.word("source_id") if "evaluation_set" in row.fields else ""
        return self.labelled_text(
            replace(row, fields=row.fields | {"id": own_id}) if own_id else row
        )

    # What a task may override, to read its own records.

    def rows_of_file(
        self, source: Source, other_headers: Sequence[Names]
    ) -> Iterator[Row | Problem]:
        return named_rows(source, self.text_headers[0], other_headers)

    def has_text(self, row: Row) -> bool:
        return any(name in row.fields for names in self.text_headers for name in names)

    def labelled_text(self, row: Row) -> LabelledText[Any]:
        """Raises a Problem for a row that cannot be used."""
        record = TextRecord(row.word("id"), row.text("text"), row.place)
        answers = self.answers(self.marks(row), record.text, row.place)
        return LabelledText(record, answers, exported_set(row))

    def marks(self, row: Row, text: str | None = None) -> list[Mark]:
        """Those that an import takes as labels. `text` is for a row that only names its text."""
        return marks_on(row, row.text("text", required=False) if text is None else text)

    def answers(self, marks: list[Mark], text: str, place: str) -> list[FileAnswer]:
        return [
            FileAnswer(one, self._label(one, place)) for one in marks if one.choices or one.wording
        ]

    def _label(self, mark: Mark, place: str) -> str:
        require_one_question(mark, place)
        words = set(mark.choices) or {label_word(mark.wording)}
        if unknown := sorted(words - self.labels.keys()):
            raise Problem(
                gettext_noop(
                    '%(place)s: the label "%(label)s" is unknown. Write one of: %(known)s.'
                ),
                place=place,
                label=unknown[0],
                known=", ".join(self.labels.values()),
            )
        if len(words) > 1:
            raise Problem(gettext_noop("%(place)s: the labels contradict each other."), place=place)
        return self.labels[words.pop()]

    # What a task may override, to have the right questions asked about an upload's columns.

    def is_answer(self, mark: Mark) -> bool:
        return True

    def looks_like_label(self, word: str, cell: object, row: Row) -> bool:
        """Of a cell in a column that would not be read. `word` is the cell as a label."""
        return word in self.labels

    def may_hold_official_label(self, row: Row) -> bool:
        """Whether `official_field` is filled beside a person's answer that it is no part of."""
        return False

    def item_regions(self, mark: Mark) -> list[Region]:
        """Where a text has several items, the marked regions that say which one is meant."""
        return []
