"""Judgments with highlighted spans, as `gist_suggest` and `gist_align` write them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from annotate.formats.reading import read_records
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import CHINESE
from annotate.tasks.gist.formats.judgments import JudgmentRecord, judgment_in, rows_of
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent
from models_app.spans import Span


@dataclass(frozen=True)
class HighlightedJudgment:
    judgment: JudgmentRecord
    spans: list[Span]


def read_highlighted_judgments(
    path: Path, name: str, progress: Progress = silent, columns: Columns = UNCHOSEN
) -> Iterator[HighlightedJudgment | Problem]:
    return read_records(path, name, progress, CHINESE, rows_of, _highlighted_in, columns)


def _highlighted_in(row: Row) -> HighlightedJudgment:
    judgment, spans = judgment_in(row), row.fields.get("spans")
    # A table's cell holds them as JSON.
    if isinstance(spans, str):
        with suppress(ValueError, RecursionError):
            spans = json.loads(spans)
    if not isinstance(spans, list) or not all(_is_span(one, judgment.text) for one in spans):
        raise Problem(
            gettext_noop(
                '%(place)s: "spans" must be a list of [start, end] pairs that lie inside the text.'
            ),
            place=row.place,
        )
    return HighlightedJudgment(judgment, [(start, end) for start, end in spans])


def _is_span(value: object, text: str) -> bool:
    if not isinstance(value, list) or list(map(type, value)) != [int, int]:
        return False
    return 0 <= value[0] <= value[1] <= len(text)
