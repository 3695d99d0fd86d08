"""The loop that every reader shares: good rows are kept, and bad ones are named."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from annotate.formats import limits
from annotate.formats.containers import ContainedFile, contained_files
from annotate.formats.rows import UNCHOSEN, Columns, Row
from annotate.formats.sources import Source
from annotate.formats.streams import Unpacked, unpacked
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

Record = TypeVar("Record")


def read_records(
    path: Path,
    name: str,
    progress: Progress,
    encodings: list[str],
    rows: Callable[[Source], Iterable[Row | Problem]],
    record: Callable[[Row], Record],
    columns: Columns = UNCHOSEN,
) -> Iterator[Record | Problem]:
    """A Problem raised by `record` costs one row; one raised by `rows` ends one file."""
    for member in contained_files(path, name, progress, encodings):
        if isinstance(member, Problem):
            yield member
        else:
            yield from _in_file(member, lambda raw: rows(Source(raw, encodings, columns)), record)


def _in_file(
    member: ContainedFile,
    rows: Callable[[Unpacked], Iterable[Row | Problem]],
    record: Callable[[Row], Record],
) -> Iterator[Record | Problem]:
    path, name, progress = member
    good = bad = 0
    try:
        with unpacked(path, name, progress) as raw:
            for outcome in _attempts(rows(raw), record):
                if not isinstance(outcome, Problem):
                    good += 1
                    yield outcome
                    continue
                bad += 1
                if bad <= limits.MAX_NAMED_PROBLEMS:
                    yield outcome
                if not good and bad >= limits.MAX_OPENING_PROBLEMS:
                    raise Problem(
                        gettext_noop(
                            "%(file)s: none of the first %(count)s rows can be used, "
                            "so the rest was not read."
                        ),
                        file=name,
                        count=bad,
                    )
        if not good and not bad:
            yield Problem(gettext_noop("%(file)s holds no rows."), file=name)
    except Problem as problem:
        yield problem
    if bad > limits.MAX_NAMED_PROBLEMS:
        yield Problem(
            gettext_noop("%(file)s: further rows left out, and not named here: %(count)s."),
            file=name,
            count=bad - limits.MAX_NAMED_PROBLEMS,
        )


def _attempts(
    rows: Iterable[Row | Problem], record: Callable[[Row], Record]
) -> Iterator[Record | Problem]:
    for row in rows:
        try:
            outcome = row if isinstance(row, Problem) else record(row)
        except Problem as problem:
            outcome = problem
        yield outcome
