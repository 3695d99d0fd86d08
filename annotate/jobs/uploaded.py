"""Reads a job's files in batches, and reports the rows that cannot be used."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

from annotate.formats.rows import Columns
from models_app.jobs.perform import Run
from models_app.problems import Problem
from models_app.progress import Progress, part

Record = TypeVar("Record")
Reader = Callable[[Path, str, Progress, Columns], Iterator[Record | Problem]]


def batches(run: Run, read: Reader[Record], size: int) -> Iterator[list[Record]]:
    """Small batches keep each transaction short, so that people can label meanwhile."""
    records = _records(run, read)
    while batch := list(islice(records, size)):
        yield batch


def _records(run: Run, read: Reader[Record]) -> Iterator[Record]:
    names = run.job.arguments["names"]
    folder = run.job.uploads
    paths = [folder / str(number) for number in range(len(names))]
    sizes = [path.stat().st_size + 1 for path in paths]
    done, total = 0, sum(sizes)
    for path, name, size in zip(paths, names, sizes, strict=True):
        progress = part(run.progress, done / total, (done + size) / total)
        for outcome in read(path, name, progress, run.job.arguments.get("columns", {})):
            if isinstance(outcome, Problem):
                run.complain(outcome)
            else:
                yield outcome
        done += size
