"""Many people label while an import and a training run, and while processes are killed.

    python -m benchmarks.drill [--postgres] [--people 50] [--rows 50000] [--kills 0]

`--postgres` starts PostgreSQL and Redis. With `--kills N`, the server and the worker are each
killed N times, and Redis once; a person who gets no answer sends the same decision again, as the
page does. Exits with 1 on any error, on an item with too many seats taken, on an acknowledged
decision that is not stored exactly once, on a job that fails or does not end, or on a row that
is not imported.
"""

import argparse
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np

from tests.support.servers import Machine, Postgres, Process, Redis, wait_until
from tests.support.visitor import Refused, Visitor, signed_in

LABELS_REQUIRED = 2
LEASE_SECONDS = 5
JOBS_END_WITHIN = 1800


@dataclass
class Tally:
    over: threading.Event = field(default_factory=threading.Event)
    # By key, the review and the label.
    acknowledged: dict[str, tuple[int, str]] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    resent: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    overfull: set[int] = field(default_factory=set)
    overlapped: bool = False


def insist(tally: Tally, visitor: Visitor, path: str, body: dict[str, Any]) -> Any:
    while True:
        try:
            return visitor.send(path, body)
        except ConnectionError:
            tally.resent.append(body.get("key", path))
            time.sleep(0.3)


def label(tally: Tally, visitor: Visitor, base: str, seed: int, pause: float) -> None:
    chance, cards = random.Random(seed), []
    while not tally.over.wait(chance.uniform(0.5, 1.5) * pause):
        try:
            if not cards:
                cards = insist(tally, visitor, f"{base}review/refresh", {})["cards"]
                continue
            card, key, began = cards[0], uuid4().hex, time.perf_counter()
            causal = ("雨" in card["cause"] or "雪" in card["cause"]) == (chance.random() < 0.9)
            answer = "causal" if causal else "not_causal"
            body = {"key": key, "revision": card["revision"], "action": "answer", "label": answer}
            cards = insist(tally, visitor, f"{base}review/{card['id']}", body)["cards"]
            tally.seconds.append(time.perf_counter() - began)
            tally.acknowledged[key] = card["id"], answer
        except Refused as error:
            tally.errors.append(repr(error))
            cards = []


def watch(tally: Tally, project: Any) -> None:
    from django.db.models import Count

    seated = project.reviews.answered() | project.reviews.holding()
    seats = seated.values("item").annotate(taken=Count("pk"))
    tally.overfull.update(seats.filter(taken__gt=LABELS_REQUIRED).values_list("item", flat=True))
    running = set(project.lineage.jobs.filter(status="running").values_list("task", flat=True))
    tally.overlapped |= {"import_corpus", "train"} <= running


def watch_for(seconds: float, tally: Tally, project: Any) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        watch(tally, project)
        time.sleep(0.5)


def kill(times: int, victims: list[Process], redis: Redis | None, *watching: Any) -> None:
    chance = random.Random(0)
    for done in range(times):
        if redis and done == times // 2:
            redis.kill()
        for victim in victims:
            watch_for(chance.uniform(0.4, 1.6) * LEASE_SECONDS, *watching)
            victim.kill()
            victim.start()
        if redis and done == times // 2:
            redis.start()


def run(options: argparse.Namespace, machine: Machine, redis: Redis | None) -> dict[str, Any]:
    from models_app.models import Job
    from tests.support import scenes

    owner = scenes.User.objects.create(username="owner", is_superuser=True)
    people = [scenes.User.objects.create(username=f"p{at}") for at in range(options.people)]
    project = scenes.project("causal", owner, *people, labels_required=LABELS_REQUIRED)
    scenes.add(project, scenes.corpus(first := options.rows // 10))
    scenes.adjust(project, retrain_after=50, blind_percent=10)
    base, tally, jobs = project.get_absolute_url(), Tally(), project.lineage.jobs
    with ExitStack() as stack:
        # Without kills, this is the set-up of `make run`.
        server = stack.enter_context(machine.server(*(["--queue"] if options.kills else [])))
        worker = stack.enter_context(machine.worker()) if options.kills else server
        pool = stack.enter_context(ThreadPoolExecutor(options.people))
        stack.callback(tally.over.set)
        work = [
            pool.submit(label, tally, signed_in(one, server.port), base, one.pk, options.pause)
            for one in people
        ]
        admin, rows = signed_in(owner, server.port), scenes.corpus(options.rows, first)
        admin.upload(f"{base}add", "files", "fiction.jsonl", scenes.json_lines(rows))
        admin.submit(f"{base}models/retrain")
        kill(options.kills, [server, worker], redis, tally, project)
        importing = jobs.filter(task="import_corpus", status__in=Job.UNFINISHED)
        wait_until(lambda: watch_for(0.5, tally, project) or not importing.all(), JOBS_END_WITHIN)
        tally.over.set()
        for one in work:
            one.result()
        wait_until(lambda: not jobs.filter(status__in=Job.UNFINISHED), JOBS_END_WITHIN)
        watch(tally, project)
    return findings(tally, project) | {
        "rows not imported": first + len(rows) - project.documents.count(),
        "the import said": scenes.told(jobs.filter(task="import_corpus").latest("pk")),
    }


def findings(tally: Tally, project: Any) -> dict[str, Any]:
    from annotate.models import Decision
    from models_app.causal.model import CausalModel

    reviews = {
        (item, user): key for key, item, user in project.reviews.values_list("pk", "item", "user")
    }
    stored = Counter(
        (key.hex, (reviews[item, user], answer))
        for key, item, user, answer in Decision.objects.values_list("key", "item", "user", "label")
    )
    sent, jobs = Counter(tally.acknowledged.items()), project.lineage.jobs
    versions = [CausalModel.load(one.path) for one in project.lineage.versions.filter(pruned=False)]
    median, slow = np.percentile(tally.seconds, [50, 95]) * 1000
    return {
        "decisions": len(tally.acknowledged),
        "median ms": round(median),
        "p95 ms": round(slow),
        "requests sent again": len(set(tally.resent)),
        "import and training overlapped": tally.overlapped,
        "jobs": Counter(jobs.values_list("status", flat=True)),
        "jobs taken up again": jobs.filter(attempts__gt=1).count(),
        "failures": {job.task: job.problems[-1] for job in jobs.filter(status="failed")},
        "versions that open": len(versions),
        "errors": tally.errors[:10],
        "over-assigned": len(tally.overfull),
        "lost": (sent - stored).total(),
        "doubled": (stored - sent).total(),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--kills", type=int, default=0)
    parser.add_argument("--pause", type=float, default=3, help="a person's seconds a decision")
    options = parser.parse_args()
    with ExitStack() as stack:
        home, redis = Path(stack.enter_context(tempfile.TemporaryDirectory())), None
        variables: dict[str, object] = (
            {"RIYU_LEASE_SECONDS": LEASE_SECONDS} if options.kills else {}
        )
        if options.postgres:
            redis, postgres = stack.enter_context(Redis()), stack.enter_context(Postgres())
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        (machine := Machine(home, **variables)).become()
        found = run(options, machine, redis)
    print(json.dumps(found, indent=1))
    faults = ["errors", "over-assigned", "lost", "doubled", "failures", "rows not imported"]
    if not options.kills:
        faults.append("requests sent again")
    return int(any(found[name] for name in faults))


if __name__ == "__main__":
    sys.exit(main())
