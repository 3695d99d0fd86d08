"""Reads a job's files in batches, from where it stopped, and reports rows that cannot be used."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from annotate.formats.languages import HasText
from annotate.formats.rows import Columns
from models_app.jobs.perform import Run
from models_app.problems import Notice, Problem, gettext_noop
from models_app.progress import Progress, part

Record = TypeVar("Record", bound=HasText)
Reader = Callable[[Path, str, Progress, Columns], Iterator[Record | Problem]]
# Any more are listed with the problems, which have a limit.
MOST_NOTICES = 100
REPEAT_COUNTS = {
    "known": gettext_noop("Already here, and left as they were: %(count)d."),
    "repeated": gettext_noop("Repeated within the upload, and added once: %(count)d."),
}


class Repeats:
    """Counts the rows whose text is stored already."""

    def __init__(self, counts: Counter[str]) -> None:
        self.counts = counts
        self.labelled: set[str] = set()

    def count(self, key: str, *, is_own: bool, has_labels: bool) -> None:
        """A table of labels repeats an item for each person, and that is no duplicate."""
        if not has_labels:
            self.counts["repeated" if is_own else "known"] += 1
        elif not is_own and key not in self.labelled:
            self.labelled.add(key)
            self.counts["known"] += 1


def upload_batches(
    run: Run,
    read: Reader[Record],
    size: int,
    weigh: Callable[[Record], int],
    takes: Callable[[Record | Problem], bool],
) -> Iterator[list[Record]]:
    """Each is to be stored in one `run.storing_batch()`, which saves the position after it.

    Small batches keep each transaction short, so that people can label meanwhile.
    """
    batch, weight = [], 0
    for record in _records(run, read, takes):
        batch.append(record)
        weight += weigh(record)
        if weight >= size:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _records(
    run: Run, read: Reader[Record], takes: Callable[[Record | Problem], bool]
) -> Iterator[Record]:
    job, folder = run.job, run.job.uploads
    names, columns = job.arguments["names"], job.arguments.get("columns", {})
    sizes = [(folder / str(number)).stat().st_size + 1 for number in range(len(names))]
    first, *stored = job.resume_point.get("position", [0, 0, 0])
    done, total = sum(sizes[:first]), sum(sizes)
    for number in range(first, len(names)):
        progress = part(run.progress, done / total, (done + sizes[number]) / total)
        read_file = partial(read, folder / str(number), names[number], progress, columns)
        rest = _after(read_file, *stored) if number == first else _numbered(read_file())
        for count, checksum, outcome in rest:
            job.resume_point["position"] = [number, count, checksum]
            if not takes(outcome):
                continue
            if isinstance(outcome, Notice) and len(job.results) < MOST_NOTICES:
                run.say(outcome.note["template"], **outcome.note["values"])
            elif isinstance(outcome, Problem):
                run.complain(outcome)
            else:
                yield outcome
        done += sizes[number]


def _after(
    read_file: Callable[[], Iterator[Record | Problem]], count: int, checksum: int
) -> Iterator[tuple[int, int, Record | Problem]]:
    """A file that reads differently now, as it may after an upgrade, is read from its start."""
    outcomes = _numbered(read_file())
    if count and [last[1] for last in islice(outcomes, count - 1, count)] != [checksum]:
        return _numbered(read_file())
    return outcomes


def _numbered(outcomes: Iterator[Record | Problem]) -> Iterator[tuple[int, int, Record | Problem]]:
    """Each with its number, and a checksum of the texts up to it."""
    checksum = 0
    for count, outcome in enumerate(outcomes, 1):
        if not isinstance(outcome, Problem):
            checksum = crc32(outcome.text.encode(), checksum)
        yield count, checksum, outcome
