"""Time, memory and queries of the agreement page, at one size and at ten times that.

python -m benchmarks.agreement_page [--kind causal|gist] [--decisions 100000] [--each 2]

The decisions are synthetic and written straight to a scratch database; `--each` people of the
twenty label each item.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
import tracemalloc
from itertools import combinations
from typing import Any

import django

from benchmarks.synthetic import insert

PEOPLE = 20
SENTENCES = 60
REPEATS = 5
CHUNK = 5000


def fill(project: Any, users: list[int], ids: range, each: int) -> None:
    from annotate.models import Comparison, Decision, Document, Item, Review
    from annotate.tasks.causal.models import ClausePair
    from annotate.tasks.gist.models import Judgment

    chance = random.Random(ids.start)
    insert(Document, ({"id": at, "digest": str(at)} for at in ids), project=project)
    items = ({"id": at, "document_id": at, "blind": at % 10 == 0} for at in ids)
    insert(Item, items, project=project, status="confirmed", answers=each, opened=True)
    seats = {at: sorted(chance.sample(users, each)) for at in ids}
    answers = [
        {
            "id": at * PEOPLE + place,
            "item_id": at,
            "user_id": user,
            "label": "causal" if (at % 3 > 0) == (chance.random() < 0.85) else "not_causal",
            "seconds": chance.lognormvariate(1.5, 0.5),
        }
        for at in ids
        for place, user in enumerate(seats[at])
    ]
    insert(Decision, (row | {"key": f"{row['id']:032x}"} for row in answers), action="answer")
    reviews = (
        row
        | {"decision_id": row["id"], "day": 20_000 + row["item_id"] // 2000}
        | {name: int(chance.random() < 0.2) for name in ("unlike_model", "unlike_outcome")}
        for row in answers
    )
    units = SENTENCES if project.kind == "gist" else 1
    insert(Review, reviews, project=project, state="answered", units=units)
    if project.kind != "gist":
        pairs = ({"item_id": at, "key": str(at), "family": "ABC"[at % 7 % 3]} for at in ids)
        spans = {name: [0, 0] for name in ("sentence", "cause", "connective", "effect")}
        insert(ClausePair, pairs, project=project, **spans)
        return
    types = Judgment.CaseType.values
    cases = ({"item_id": at, "court": str(at % 22), "case_type": types[at % 3]} for at in ids)
    insert(Judgment, cases)
    compared = (
        {"item_id": at, "first_id": first, "second_id": second, "both": 4 + at % 4}
        | {"only_first": at % 3, "only_second": 2 - at % 3, "neither": SENTENCES - 6 - at % 4}
        for at in ids
        for first, second in combinations(seats[at], 2)
    )
    insert(Comparison, compared, span_f1=0.8, rouge1=0.8, rouge2=0.8, rouge_l=0.8)


def processor_seconds(client: Any, url: str) -> float:
    started = time.process_time()
    client.get(url)
    return time.process_time() - started


def measure(client: Any, url: str) -> dict[str, float]:
    from django.core.cache import cache
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    query_count = len(queries)
    first, again = [], []
    for _ in range(REPEATS):
        cache.clear()
        first.append(processor_seconds(client, url))
        again.append(processor_seconds(client, url))
    cache.clear()
    tracemalloc.start()
    client.get(url)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {
        "CPU seconds": statistics.median(first),
        "CPU seconds with no answer changed": statistics.median(again),
        "MB": peak / 1e6,
        "queries": query_count,
    }


def run(kind: str, decisions: int, each: int) -> None:
    from django.core.management import call_command
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse

    from annotate.actions.projects.create_project import create_project
    from annotate.models import Project, User

    call_command("migrate", verbosity=0)
    users = [User.objects.create(username=f"p{n}", is_superuser=not n) for n in range(PEOPLE)]
    project = create_project(users[0], Project(name="Synthetic", kind=kind, labels_required=each))
    client = Client()
    client.force_login(users[0])
    results, filled = [], 0
    for size in (decisions, 10 * decisions):
        for start in range(filled, size // each, CHUNK):
            with transaction.atomic():
                ids = range(start + 1, min(start + CHUNK, size // each) + 1)
                fill(project, [user.pk for user in users], ids, each)
        filled = size // each
        results.append(measure(client, reverse("agreement", args=[project.pk])))
        print(f"{size:,} decisions:", ", ".join(f"{v:.2f} {k}" for k, v in results[-1].items()))
    small, large = results
    print("Growth:", ", ".join(f"{large[name] / small[name]:.1f}x {name}" for name in small))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=["causal", "gist"], default="causal")
    parser.add_argument("--decisions", type=int, default=100_000)
    parser.add_argument("--each", type=int, default=2)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"RIYU_HOME": home, "DJANGO_SETTINGS_MODULE": "riyu.settings"}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        run(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
