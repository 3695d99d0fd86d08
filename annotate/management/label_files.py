"""For the `agreement` command: who gave which label to which item, from a table or an export.

A row that holds its text is read by the reader of the upload page, and raises the same doubts.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from annotate.formats.column_replies import PERSON, owner_of_unnamed
from annotate.formats.doubts import Doubt, Surveyor
from annotate.formats.label_owners import FROM_ABOVE, with_annotators
from annotate.formats.label_words import CLAUSE_NAMES, fold_name
from annotate.formats.languages import KANA, is_chinese
from annotate.formats.marks import Mark, marks_on, require_one_question
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import EITHER, Source
from annotate.formats.tables import named_rows
from annotate.formats.tool_rows import (
    CONTROL,
    fasttext_rows,
    holds_regions,
    is_fasttext,
    is_short_form,
    is_task,
)
from annotate.formats.upload_reader import UploadReader
from annotate.tasks.causal.formats.answers import pair_answers
from annotate.tasks.causal.formats.given_pairs import from_clauses, from_marks, has_clauses
from annotate.tasks.causal.formats.upload_reader import CausalUploadReader
from annotate.tasks.gist.formats.judgments import text_in
from annotate.tasks.gist.formats.upload_reader import GistUploadReader
from models_app.digests import wording_digest
from models_app.gist.text.parse import parse
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent
from models_app.spans import chosen

PLAIN_HEADER = "item", "annotator", "label"
# Label Studio numbers its tasks, so the column of their texts may be called anything.
LABEL_STUDIO_HEADER = "annotation_id", "annotator", "id"
# What pandas, R and look-up formulas leave where an item's name was lost.
NO_ITEM = {"", "nan", "na", "n/a", "#n/a"}
SPREADSHEET_ERROR = re.compile(r"#(ref!|value!|div/0!|name\?|num!|null!|spill!|calc!)")
# Set on a row whose label may be a pair's, in any of the words for that.
_OF_A_TEXT = "of_a_text:"


@dataclass(frozen=True, slots=True)
class GivenLabel:
    """Every field is folded. `label` is empty where the person gave none."""

    item: str
    annotator: str
    label: str
    cluster: str
    place: str
    is_of_a_text: bool = False


class LabelReader:
    """One for all the files of a table, since a doubt may lie between two of them."""

    def __init__(self) -> None:
        self.pairs, self.gists = CausalUploadReader(), GistUploadReader()
        self.surveyors: dict[UploadReader, Surveyor] = {}

    def read(
        self, path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
    ) -> Iterator[GivenLabel | Problem]:
        return read_records(path, name, progress, EITHER, self._rows, _label, columns)

    def doubts(self) -> list[Doubt]:
        """What the upload page would ask about the files that have been read."""
        return [doubt for one in self.surveyors.values() for doubt in one.findings().doubts]

    def _rows(self, source: Source) -> Iterator[Row | Problem]:
        for reader in (self.pairs, self.gists):
            self.surveyors.setdefault(reader, Surveyor(reader, source.columns)).files_opened += 1
        has_rows = has_outcomes = False
        for row in with_annotators(self._rows_of_file(source), source.columns):
            outcomes: list[Row | Problem]
            try:
                outcomes = [row] if isinstance(row, Problem) else [*self._labels_on(row, source)]
            except Problem as problem:
                outcomes = [problem]
            has_rows, has_outcomes = True, has_outcomes or bool(outcomes)
            yield from outcomes
        if has_rows and not has_outcomes:
            template = gettext_noop("%(file)s has no label that names the person who gave it.")
            raise Problem(template, file=source.name)

    def _rows_of_file(self, source: Source) -> Iterator[Row | Problem]:
        if is_fasttext(source):
            return fasttext_rows(source)
        others = [LABEL_STUDIO_HEADER, *self.pairs.wanted_headers(source.columns)]
        return named_rows(source, PLAIN_HEADER, others)

    def _labels_on(self, row: Row, source: Source) -> Iterator[Row]:
        """A row for each person's choice, or, where they mark a judgment, for each sentence."""
        has_text = self.pairs.has_text(row) or self.gists.has_text(row)
        if not has_text and is_short_form(row):
            # Spans mean nothing without their text.
            row.text("text", required=any(map(holds_regions, row.fields.values())))
            self.surveyors[self.pairs].note(row)
        if not has_text or _is_plain(row):
            return _by_name(row, is_told_whose=bool(owner_of_unnamed(source.columns)))
        text = text_in(row) if "jfullx" in row.fields else row.text("text", required=False)
        if is_chinese(text) and not has_clauses(row):
            marks = self.gists.marks(row, text)
            if not any(one.name in CLAUSE_NAMES for mark in marks for one in mark.regions):
                # A short Japanese sentence can pass for Chinese, but has no gist.
                is_short = KANA.search(text) and not any(map(self.gists.is_answer, marks))
                if not is_short:
                    self.surveyors[self.gists].note(row)
                    return self._on_judgment(row, text, marks)
        self.surveyors[self.pairs].note(row)
        marks = marks_on(row, text)
        item = _pair_name(row, text, marks)
        return (_choice_row(row, item, mark) for mark in marks if mark.annotator)

    def _on_judgment(self, row: Row, text: str, marks: list[Mark]) -> Iterator[Row]:
        item = wording_digest(text)
        for mark in (one for one in marks if one.annotator):
            answers = self.gists.answers([mark], text, row.place)
            if not answers:
                yield _choice_row(row, item, mark)
            for answer in answers:
                given = {"annotator": mark.annotator, "cluster": item}
                for number, is_gist in enumerate(chosen(text, parse(text).sentences, answer.spans)):
                    label = "gist" if is_gist else "not_gist"
                    yield Row(row.place, given | {"item": number, "label": label})


def _is_plain(row: Row) -> bool:
    """It names its item and gives one label, so a text beside them is only there to be read."""
    is_exported = is_task(row) or is_short_form(row) or isinstance(row.fields.get("label"), list)
    return row.fields.keys() >= set(PLAIN_HEADER) and not is_exported


def _by_name(row: Row, *, is_told_whose: bool) -> Iterator[Row]:
    fields = {"item": row.fields["id"]} | row.fields if "id" in row.fields else row.fields
    # Such a table is too long to hold back until its end shows whether the cells were merged.
    if FROM_ABOVE in fields and not is_told_whose:
        fields = fields | {"annotator": ""}
    is_marked = is_task(row) or is_short_form(row) or isinstance(fields.get("label"), list)
    if not is_marked and not any(name.startswith((PERSON, CONTROL)) for name in fields):
        yield replace(row, fields=fields)
        return
    names = {name: fields[name] for name in ("item", "cluster") if name in fields}
    for mark in marks_on(row, ""):
        if mark.annotator:
            label = _choice(mark, row.place)
            yield Row(row.place, names | {"annotator": mark.annotator, "label": label})


def _pair_name(row: Row, text: str, marks: list[Mark]) -> str:
    """The pair that an import would make of the row, or else the row's text."""
    with suppress(Problem):
        if has_clauses(row) or (marks and KANA.search(text)):
            is_given = has_clauses(row)
            sentence, found = from_clauses(row) if is_given else from_marks(text, marks, row.place)
            return found.pair(sentence).key
    return wording_digest("\0".join(row.text(name, False) for name in ("text", "cause", "effect")))


def _choice_row(row: Row, item: str, mark: Mark) -> Row:
    fields = {"item": item, "annotator": mark.annotator, "label": _choice(mark, row.place)}
    return Row(row.place, fields | {_OF_A_TEXT: True})


def _choice(mark: Mark, place: str) -> str:
    require_one_question(mark, place)
    if mark.regions and not mark.choices:
        return "".join(answer.label for answer in pair_answers([mark], place))
    return "+".join(sorted(set(mark.choices)))


def _label(row: Row) -> GivenLabel:
    item, annotator = (fold_name(row.word(name, required=True)) for name in ("item", "annotator"))
    label = fold_name(row.word("label", required="label" not in row.fields))
    cluster = fold_name(row.word("cluster"))
    if item in NO_ITEM:
        raise Problem(gettext_noop("%(place)s: the row names no item."), place=row.place)
    for value in (item, annotator, label, cluster):
        if SPREADSHEET_ERROR.fullmatch(value):
            raise Problem(
                gettext_noop("%(place)s: a cell holds the spreadsheet error %(error)s"),
                place=row.place,
                error=value.upper(),
            )
    return GivenLabel(item, annotator, label, cluster, row.place, _OF_A_TEXT in row.fields)
