"""The time of a question to the causality database, and of the same at a hundred times the size.

    python -m benchmarks.causal_questions [PAIRS]

The pairs are made up. Their events follow Zipf's law, so the commonest has about a tenth of them,
and rare links keep appearing as the database grows. Each question is about that commonest event or
its subject, and is the whole page with its chains. Exits with 1 if one with no filter takes over
three times as long in the large database.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.synthetic import insert
from tests.support.servers import Machine

CHUNK = 50_000
ANSWERS_OF_THE_READER = 500
QUESTIONS: dict[str, dict[str, Any]] = {
    "Effects of a subject": {"about": "台風"},
    "Effects of an event": {"event": 1},
    "Causes of an event": {"event": 1, "direction": "causes"},
    "Effects of an event, in one year": {"event": 1, "since": "2020", "until": "2020"},
}


def fill(project: Any, reader: Any, count: int) -> None:
    from annotate.models import Document, Item, Review
    from annotate.tasks.causal.database.models import ClauseEvent, EventSubject, FiledPair

    chance, events = random.Random(0), count // 5

    def subject_of(event: int) -> int:
        return event // 4 + 1

    keys = range(1, events + 1)
    subjects = ({"id": at, "name": f"題{at}" if at > 1 else "台風"} for at in keys)
    insert(EventSubject, subjects, project=project)
    named = (
        {"id": at, "name": str(at), "read_as": str(at), "subject_id": subject_of(at)} for at in keys
    )
    insert(ClauseEvent, named, project=project)
    # A question reads no text, so all the pairs share one.
    insert(Document, [{"id": 1}], project=project)
    confirmed = {"status": "confirmed", "label": "causal", "answers": 2, "opened": True}
    for start in range(1, count + 1, CHUNK):
        ids = range(start, min(start + CHUNK, count + 1))
        items = ({"id": at} | (confirmed if at % 10 == 0 else {}) for at in ids)
        insert(Item, items, project=project, document_id=1, probability=0.7)
        filed = []
        for at in ids:
            row = {"item_id": at, "day": 20190100 + 10_000 * chance.randrange(6)}
            for side in ("cause", "effect"):
                event = int(events ** chance.random())
                row |= {f"{side}_event_id": event, f"{side}_subject_id": subject_of(event)}
            filed.append(row | {"key_ending": chance.randrange(4096)})
        insert(FiledPair, filed, project=project)
    # These are hidden from the reader, and so are taken off the kept counts.
    answers = ({"id": at, "item_id": 10 * at} for at in range(1, ANSWERS_OF_THE_READER + 1))
    insert(Review, answers, project=project, user=reader, state="answered", label="causal")


def measure(home: Path, count: int) -> dict[str, float]:
    """Median processor seconds."""
    Machine(home).become()
    from django.db import transaction
    from django.test import RequestFactory

    from annotate.actions.projects.create_project import create_project
    from annotate.models import Project, User
    from annotate.tasks.causal.database import question_views, triggers

    reader = User.objects.create(username="owner", is_superuser=True)
    project = create_project(reader, Project(name="Large", kind="causal"))
    with transaction.atomic():
        triggers.remove_triggers()
        fill(project, reader, count)
        triggers.install_triggers()

    def seconds(query: dict[str, Any]) -> float:
        request, began = RequestFactory().get("/", query), time.process_time()
        request.user = reader
        page = question_views.question(request, project.pk)
        assert b'class="step"' in page.content
        return time.process_time() - began

    return {name: median(seconds(query) for _ in range(7)) for name, query in QUESTIONS.items()}


def in_new_process(count: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        return pool.submit(measure, Path(home), count).result()


def main() -> int:
    count = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    small, large = in_new_process(count // 100), in_new_process(count)
    print(f"| Question | ms at {count // 100:,} | ms at {count:,} | Ratio |")
    for name in QUESTIONS:
        figures = f"{1000 * small[name]:.0f} | {1000 * large[name]:.0f}"
        print(f"| {name} | {figures} | {large[name] / small[name]:.1f} |")
    unfiltered = [name for name, query in QUESTIONS.items() if "since" not in query]
    return int(any(large[name] > 3 * small[name] for name in unfiltered))


if __name__ == "__main__":
    sys.exit(main())
