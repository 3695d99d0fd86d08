"""Judgments that come with an official gist, and where in each that gist was found."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from annotate.formats.rows import UNCHOSEN, Columns
from annotate.tasks.gist.formats.judgments import JudgmentRecord, read_judgments_with_gists
from models_app.gist.align import align
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress
from models_app.spans import Span


@dataclass(frozen=True)
class Aligned:
    judgment: JudgmentRecord
    spans: list[Span]


def read_aligned(
    path: Path, name: str, progress: Progress, columns: Columns = UNCHOSEN
) -> Iterator[Aligned | Problem]:
    for outcome in read_judgments_with_gists(path, name, progress, columns):
        yield outcome if isinstance(outcome, Problem) else _aligned(outcome)


def _aligned(judgment: JudgmentRecord) -> Aligned | Problem:
    try:
        return Aligned(judgment, align(judgment.text, judgment.gist))
    except Problem as problem:
        return Problem(
            gettext_noop("%(place)s: %(cause)s"), place=judgment.place, cause=str(problem)
        )
