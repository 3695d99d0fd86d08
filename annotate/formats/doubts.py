"""Reads an upload without storing it, for what an import could only guess at."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from annotate.formats.column_replies import FILE, owner_of_unnamed
from annotate.formats.documents.reading import is_document
from annotate.formats.label_owners import FROM_ABOVE
from annotate.formats.label_words import PAIR_LABELS
from annotate.formats.marks import Mark, Region
from annotate.formats.reading import read_records
from annotate.formats.rows import Columns, Row
from annotate.formats.sources import Source
from annotate.formats.tool_rows import (
    CONTROL,
    LABELLED_BY,
    UPLOADED_AS,
    file_of,
    file_or_sheet,
    is_short_form,
    is_task,
)
from annotate.formats.unread_columns import UnreadColumns
from annotate.formats.upload_reader import UploadReader
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

SHOWN_ROWS = 5
MOST_DOUBTS = 60

TWO_UNNAMED = gettext_noop(
    "%(place)s and %(other)s label the same item, and name nobody. Say whose labels they are."
)
SOME_UNNAMED = gettext_noop(
    "%(place)s names nobody, though other rows of its file do. Say whose its label is."
)
ONE_NAME_TWICE = gettext_noop(
    '%(file)s and %(other)s label the same item, and would both be "%(name)s". '
    "Name each person's file or sheet after them, and upload again."
)
WHOSE_OFFICIAL = gettext_noop(
    '%(place)s holds a person\'s answer and another gist in "%(column)s". '
    "Choose that column as the gist if it is the court's, or leave it out."
)
SEVERAL_UPLOADED = gettext_noop(
    "%(place)s: doccano holds the answers of several people under one account. To give them back "
    'to those people, add this file by itself and choose "%(column)s" as the annotator. To give '
    "them to the account, leave that column out."
)
NAMES_OVERWRITTEN = gettext_noop(
    "%(place)s: Label Studio has put one account in place of several people's names. Export as "
    'JSON, which keeps them, or leave out the column "%(column)s".'
)
RELATIONS_LOST = gettext_noop(
    "%(place)s: a cause and an effect are marked, but Label Studio's JSON-MIN and CSV leave out "
    "the label of a relation. Export as JSON, or, if every marked pair is causal, choose "
    '"%(column)s" as the label.'
)


class Doubt(NamedTuple):
    problem: Problem
    # The column that it is about. With none, it is about labels that name nobody.
    column: str
    # The top of its file.
    rows: list[Row]


@dataclass
class Survey:
    doubts: list[Doubt] = field(default_factory=list)
    # The places of unnamed labels that another unnamed label contradicts.
    contradicted: set[str] = field(default_factory=set)
    first_rows: list[Row] = field(default_factory=list)


def survey_upload(
    reader: UploadReader, files: Iterable[tuple[Path, str]], columns: Columns, progress: Progress
) -> Survey:
    surveyor = Surveyor(reader, columns)
    surveyor.read(files, progress)
    return surveyor.findings()


class Surveyor:
    def __init__(self, reader: UploadReader, columns: Columns) -> None:
        self.reader, self.columns = reader, columns
        self.is_told_whose = bool(owner_of_unnamed(columns))
        self.found = Survey()
        self.asked: set[tuple[str, str]] = set()
        # By item: where its unnamed labels are, and what each says.
        self.unnamed: dict[int, list[tuple[str, int]]] = {}
        # By item and person, the file that the person is named after. Two may have one name.
        self.named_after: dict[int, tuple[int, str]] = {}
        self.files_opened = 0
        self.file = _File("", UnreadColumns(reader))

    def read(self, files: Iterable[tuple[Path, str]], progress: Progress) -> None:
        """What cannot be read is passed over: the import says why."""
        encodings = self.reader.encodings
        for path, name in files:
            outcomes = read_records(
                path, name, progress, encodings, self._rows, self.note, self.columns
            )
            for _ in outcomes:
                progress(0)

    def findings(self) -> Survey:
        """Of what has been read so far."""
        self._close_file()
        for labels in self.unnamed.values():
            if len({label for _, label in labels}) > 1:
                self.found.contradicted.update(place for place, _ in labels)
        return self.found

    def _rows(self, source: Source) -> Iterator[Row | Problem]:
        self.files_opened += 1
        if is_document(source) or source.is_markup:
            return iter(())
        return self.reader.rows(source, fields_only=True)

    def note(self, row: Row) -> None:
        if (name := file_of(row)) != self.file.name:
            self._close_file()
            self.file = _File(name, UnreadColumns(self.reader))
        file = self.file
        if len(file.rows) < SHOWN_ROWS:
            file.rows.append(row)
        self.found.first_rows = self.found.first_rows or file.rows
        marks = None
        with suppress(Problem):
            marks = self.reader.marks(row)
        if not is_task(row):
            file.unread.add(row, marks)
        for mark in marks or ():
            item = _item(row, self.reader.item_regions(mark))
            if mark.annotator:
                self._note_named(row, mark, item)
            else:
                self._note_unnamed(row, item, _meaning(mark))
        name = self.reader.official_field
        if name and marks == [] and (official := row.text(name, required=False).strip()):
            self._note_official(row, official)
        if marks and self.reader.may_hold_official_label(row):
            self._ask(WHOSE_OFFICIAL, row.headers.get(name, name), place=row.place)

    def _note_named(self, row: Row, mark: Mark, item: int) -> None:
        file, fields = self.file, row.fields
        if FROM_ABOVE in fields:
            file.first_unnamed = file.first_unnamed or row.place
        elif row.word("annotator") and not is_short_form(row):
            file.named_twice |= mark.annotator in file.names
            file.names.add(mark.annotator)
        uploaded_as = hash(fields.get(UPLOADED_AS) or None)
        key = hash((item, mark.annotator))
        is_again = key in file.answered
        if owner_of_unnamed(self.columns) == FILE and mark.annotator == file_or_sheet(row):
            this = self.files_opened, file.name
            if (first := self.named_after.setdefault(key, this)) != this:
                self._ask(ONE_NAME_TWICE, "", file=first[1], other=file.name, name=mark.annotator)
        file.named_twice |= is_again
        file.is_shared |= file.items.setdefault(item, mark.annotator) != mark.annotator
        if file.answered.setdefault(key, uploaded_as) != uploaded_as:
            self._ask(SEVERAL_UPLOADED, "annotator", place=row.place)
        if not is_short_form(row):
            return
        if is_again and "evaluation_set" in fields and not row.word(LABELLED_BY):
            self._ask(NAMES_OVERWRITTEN, "annotator", place=row.place)
        is_bare = not mark.choices and self.reader.item_regions(mark)
        if is_bare and not self.columns.get("label"):
            control = next((name for name in fields if name.startswith(CONTROL)), "")
            name = control.removeprefix(CONTROL)
            self._ask(RELATIONS_LOST, row.headers.get(name, name), place=row.place)

    def _note_unnamed(self, row: Row, item: int, meaning: int) -> None:
        if row.is_cells and "evaluation_set" not in row.fields and not is_short_form(row):
            self.file.first_unnamed = self.file.first_unnamed or row.place
            self.file.is_unnamed_first = True
        labels = self.unnamed.setdefault(item, [])
        labels.append((row.place, meaning))
        if len(labels) == 2 and not self.is_told_whose:
            self._ask(TWO_UNNAMED, "", place=labels[0][0], other=row.place)

    def _note_official(self, row: Row, official: str) -> None:
        """The same official label twice is a repeated row; two that differ may be two people's."""
        item, meaning = hash(("official", row.fields.get("text"))), hash("".join(official.split()))
        if all(other != meaning for _, other in self.unnamed.get(item, ())):
            self._note_unnamed(row, item, meaning)

    def _close_file(self) -> None:
        file = self.file
        for template, column in file.unread.doubts():
            self._ask(template, column, file=file.name)
        # Each name once, heading a run of rows, and the runs share items: nothing else looks so.
        is_in_runs = file.is_shared and not file.named_twice and not file.is_unnamed_first
        if file.first_unnamed and file.names and not is_in_runs and not self.is_told_whose:
            self._ask(SOME_UNNAMED, "", place=file.first_unnamed)

    def _ask(self, template: str, column: str, **values: str) -> None:
        """Once an upload, since one reply holds for all its files."""
        if (template, column) not in self.asked and len(self.asked) < MOST_DOUBTS:
            self.asked.add((template, column))
            problem = Problem(template, column=column, **values)
            self.found.doubts.append(Doubt(problem, column, self.file.rows))


@dataclass
class _File:
    """A file, or a sheet of a workbook."""

    name: str
    unread: UnreadColumns
    rows: list[Row] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    # By item and person, the name that the answer was uploaded to doccano with.
    answered: dict[int, int] = field(default_factory=dict)
    # By item, the first person to label it.
    items: dict[int, str] = field(default_factory=dict)
    first_unnamed: str = ""
    is_unnamed_first: bool = False
    named_twice: bool = False
    is_shared: bool = False


def _item(row: Row, regions: list[Region]) -> int:
    names = ("cause", "connective", "effect") if row.fields.get("cause") else ("text",)
    texts = ["".join(str(row.fields.get(name) or "").split()) for name in names]
    return hash(
        (*texts, *regions) if any(texts) else row.word("item") or row.word("id") or row.place
    )


def _meaning(mark: Mark) -> int:
    labels = frozenset(PAIR_LABELS.get(word, word) for word in mark.choices)
    return hash((labels, frozenset(mark.regions), "".join(mark.wording.split())))
