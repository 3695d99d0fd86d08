"""Clause pairs, with or without a person's verdict, from JSON or a table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from annotate.formats.languages import only_if_japanese, require_japanese
from annotate.formats.reading import read_records
from annotate.formats.rows import Row, spelling
from annotate.formats.sources import JAPANESE
from annotate.formats.tables import named_rows
from models_app.causal.layout import unwrap
from models_app.causal.pairs import Pair
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent

VERDICTS = dict.fromkeys(("true", "yes", "y", "1", "causal"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "not_causal"), False
)


@dataclass(frozen=True)
class PairRecord:
    key: str | int
    pair: Pair
    causal: bool | None = None

    @property
    def text(self) -> str:
        return self.pair.cause + self.pair.connective + self.pair.effect


def read_pairs(
    path: Path, name: str, progress: Progress = silent
) -> Iterator[PairRecord | Problem]:
    rows = partial(named_rows, needed=("cause", "effect"))
    return only_if_japanese(read_records(path, name, progress, JAPANESE, rows, _pair), name)


def read_labelled_pairs(
    path: Path, name: str, progress: Progress = silent
) -> Iterator[PairRecord | Problem]:
    rows = partial(named_rows, needed=("cause", "effect", "causal"))
    return only_if_japanese(read_records(path, name, progress, JAPANESE, rows, _labelled), name)


def _pair(row: Row) -> PairRecord:
    cause, effect = (unwrap(row.text(name)).strip() for name in ("cause", "effect"))
    record = PairRecord(row.key(), Pair(cause, row.word("connective"), effect))
    require_japanese(record.text, row.place)
    return record


def _labelled(row: Row) -> PairRecord:
    verdict = row.word("causal", required=True)
    if spelling(verdict) not in VERDICTS:
        raise Problem(
            gettext_noop('%(place)s: "causal" must be true or false, and is "%(value)s".'),
            place=row.place,
            value=verdict,
        )
    return replace(_pair(row), causal=VERDICTS[spelling(verdict)])
