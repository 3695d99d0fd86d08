"""Time and memory of importing judgments and exporting decisions, and of ten times as many.

    RIYU_REAL_DATA=... python -m benchmarks.bulk [--judgments 1000] [--decisions 10000]

Each job runs in a process of its own. The judgments are real ones under new numbers. Exits with 1
if a job takes 500 MB, or if ten times the input takes over twelve times the processor time.
"""

import argparse
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.long_queue import CHUNK, fill
from tests.models_app.gist.real_judgments import read_set
from tests.support.servers import Machine

FORMATS = "jsonl", "xlsx"


def project_in(home: Path, kind: str) -> Any:
    Machine(home).become()
    from annotate.actions.projects.create_project import create_project
    from annotate.models import Project, User

    owner = User.objects.create(username="owner", is_superuser=True)
    return create_project(owner, Project(name="Bulk", kind=kind, retrain_after=0))


def queue_import(home: Path, count: int) -> None:
    project = project_in(home, "gist")
    from django.core.files import File

    from annotate.actions.files.upload_files import start_import

    with (home / "in.jsonl").open("w+b") as file:
        for number, one in enumerate(islice(cycle(read_set("supreme_train")), count)):
            row = {"id": number, "text": f"{one.text}\n{number}"}
            file.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
        start_import(project, [File(file, "in.jsonl")])


def queue_export(home: Path, count: int, kind: str) -> None:
    project = project_in(home, "causal")
    from django.db import transaction

    from annotate.actions.files.export_files import export_labels
    from annotate.models import User

    people = [User.objects.create(username=f"p{number}").pk for number in range(20)]
    for start in range(1, count + 1, CHUNK):
        with transaction.atomic():
            fill(project, people, range(start, min(start + CHUNK, count + 1)), done_every=1)
    export_labels(project.memberships.get(), kind, everyone=True)


def perform(home: Path) -> tuple[float, float, float]:
    """Processor seconds, peak megabytes, and the longest time without a report of progress."""
    Machine(home).become()
    import annotate.jobs.export
    import annotate.jobs.import_files
    import annotate.tasks.gist.import_judgments  # noqa: F401
    from models_app.jobs.perform import Run, perform_next
    from models_app.models import Job

    report, moments = Run.renew_lease, [time.process_time()]
    Run.renew_lease = lambda run: (moments.append(time.process_time()), report(run))[1]  # type: ignore[method-assign,assignment]
    perform_next("import")
    moments.append(time.process_time())
    assert Job.objects.earliest("pk").status == "done"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return moments[-1] - moments[0], peak, max(b - a for a, b in pairwise(moments))


def measure(prepare: Any, *arguments: object) -> tuple[float, float, float]:
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        pool.submit(prepare, Path(home), *arguments).result()
        return pool.submit(perform, Path(home)).result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judgments", type=int, default=1000)
    parser.add_argument("--decisions", type=int, default=10_000)
    asked, met = parser.parse_args(), True
    jobs = [(f"Export decisions, {one}", queue_export, asked.decisions, one) for one in FORMATS]
    print("| Job | Input | Seconds | Against a tenth | Peak MB | Longest silence, s |")
    for name, prepare, count, *more in [*jobs, ("Import judgments", queue_import, asked.judgments)]:
        (tenth, _, _), (seconds, peak, silence) = (
            measure(prepare, size, *more) for size in (count, 10 * count)
        )
        met &= peak < 500 and seconds <= 12 * tenth
        figures = f"{seconds:.0f} | {seconds / tenth:.1f} | {peak:.0f} | {silence:.1f}"
        print(f"| {name} | {10 * count:,} | {figures} |", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
