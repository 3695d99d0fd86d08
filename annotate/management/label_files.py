"""For the `agreement` command: who gave which label to which item, from a table or an export."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from annotate.formats.column_replies import NOBODY, with_replies
from annotate.formats.label_owners import with_annotators
from annotate.formats.label_words import CLAUSE_NAMES, fold_name
from annotate.formats.languages import is_chinese
from annotate.formats.marks import Mark, marks_on
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import EITHER, Source
from annotate.formats.tables import named_rows
from annotate.tasks.causal.formats.answers import pair_answers
from annotate.tasks.gist.formats.answers import gist_answers
from annotate.tasks.gist.formats.upload_reader import GistUploadReader
from models_app.digests import wording_digest
from models_app.gist.text.parse import parse
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent
from models_app.spans import chosen

# What pandas, R and look-up formulas leave where an item's name was lost.
NO_ITEM = {"", "nan", "na", "n/a", "#n/a"}
SPREADSHEET_ERROR = re.compile(r"#(ref!|value!|div/0!|name\?|num!|null!|spill!|calc!)")


@dataclass(frozen=True, slots=True)
class GivenLabel:
    """Every field is folded. `label` is empty where the person gave none."""

    item: str
    annotator: str
    label: str
    cluster: str
    place: str


def read_labels(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[GivenLabel | Problem]:
    return read_records(path, name, progress, EITHER, _rows, _label, columns)


def _rows(source: Source) -> Iterator[Row | Problem]:
    others: list[tuple[str, ...]] = [(name, "annotator", "label") for name in ("id", "text")]
    others += [("text", "annotator", "gist"), ("text", "annotation_id"), ("text", "comments")]
    # Nobody is there to ask whose a label with no name is.
    columns = with_replies(source.columns, unnamed=NOBODY)
    for row in with_annotators(named_rows(source, ("item", "annotator", "label"), others), columns):
        if isinstance(row, Problem) or "item" in row.fields:
            yield row
        elif not row.fields.keys() & {"text", "cause"}:
            yield Row(
                row.place,
                row.fields | {"item": row.fields.get("id")} if "id" in row.fields else row.fields,
            )
        else:
            try:
                yield from list(_from_export(row))
            except Problem as problem:
                yield problem


def _from_export(row: Row) -> Iterator[Row]:
    """A row for each person's choice, or, where they mark a judgment, for each sentence."""
    text, *clauses = (row.text(name, required=False) for name in ("text", "cause", "effect"))
    item = wording_digest("\0".join([text, *clauses]))
    marks = GistUploadReader().marks(row) if is_chinese(text) else marks_on(row, text)
    for mark in (one for one in marks if one.annotator):
        given = {"item": item, "annotator": mark.annotator}
        answers = gist_answers([mark], text, row.place) if is_chinese(text) else []
        if not answers:
            yield Row(row.place, given | {"label": _choice(mark, row.place)})
        for answer in answers:
            for number, is_gist in enumerate(chosen(text, parse(text).sentences, answer.spans)):
                label = "gist" if is_gist else "not_gist"
                yield Row(row.place, given | {"item": number, "cluster": item, "label": label})


def _choice(mark: Mark, place: str) -> str:
    if not mark.choices and any(one.name in CLAUSE_NAMES for one in mark.regions):
        return pair_answers([mark], place)[0].label
    return "+".join(sorted(mark.choices))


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
    return GivenLabel(item, annotator, label, cluster, row.place)
