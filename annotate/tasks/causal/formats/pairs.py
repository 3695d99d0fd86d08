"""Clause pairs, with or without a person's verdict, from JSON or a table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from annotate.formats.label_owners import with_annotators
from annotate.formats.languages import only_if_japanese, require_japanese
from annotate.formats.marks import marks_on
from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import JAPANESE, Source
from annotate.formats.tables import named_rows
from annotate.tasks.causal.formats.answers import pair_answers
from models_app.causal.pairs import Pair
from models_app.causal.plain_text import plain
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent


@dataclass(frozen=True)
class PairRecord:
    key: str | int
    pair: Pair
    causal: bool | None = None

    @property
    def text(self) -> str:
        return self.pair.cause + self.pair.connective + self.pair.effect


def read_pairs(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[PairRecord | Problem]:
    rows = partial(named_rows, needed=("cause", "effect"))
    return only_if_japanese(
        read_records(path, name, progress, JAPANESE, rows, _pair, columns), name
    )


def read_labelled_pairs(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[PairRecord | Problem]:
    def rows(source: Source) -> Iterator[Row | Problem]:
        found = named_rows(source, ("cause", "effect", "causal"), [("cause", "effect", "label")])
        return with_annotators(found, source.columns)

    return only_if_japanese(
        read_records(path, name, progress, JAPANESE, rows, _labelled, columns), name
    )


def _pair(row: Row) -> PairRecord:
    cause, effect = (plain(row.text(name)).strip() for name in ("cause", "effect"))
    record = PairRecord(row.key(), Pair(cause, row.word("connective"), effect))
    require_japanese(record.text, row.place)
    return record


def _labelled(row: Row) -> PairRecord:
    record = _pair(row)
    answers = pair_answers(marks_on(row, row.text("text", required=False)), row.place)
    labels = {answer.label for answer in answers}
    if labels not in ({"causal"}, {"not_causal"}):
        raise Problem(gettext_noop('%(place)s: "causal" must be true or false.'), place=row.place)
    return replace(record, causal=labels == {"causal"})
