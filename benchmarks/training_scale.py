"""How training, importing and rescoring fare as a project grows.

    RIYU_REAL_DATA=... python -m benchmarks.training_scale gists [--size 30000]
    python -m benchmarks.training_scale pairs [--size 190000]
    RIYU_REAL_DATA=... python -m benchmarks.training_scale full [--size 30000]
    RIYU_REAL_DATA=... python -m benchmarks.training_scale import [--size 1000]
    RIYU_REAL_DATA=... python -m benchmarks.training_scale mining [--size 190000]
    RIYU_REAL_DATA=... python -m benchmarks.training_scale share [--size 3000]

`gists` and `pairs` time the way from the tenth new label to the next card, at 100 and at the size.
`full` trains `fast`, and `import` is compared with `gist_suggest`. `mining` gives the share of a
causal training that is spent on mining, at first and after a hundredth more text. `share` imports
and rescores with one worker and with two, on PostgreSQL and Redis. Judgments are real ones,
repeated with small changes.
Each exits with 1 if it misses its target.
"""

import argparse
import json
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks.long_queue import CHUNK, fill
from tests.models_app.causal.real_pairs import data_folder, texts
from tests.models_app.gist.real_judgments import read_set
from tests.support.servers import Machine, Postgres, Redis, wait_until

ROUNDS = 3
# Of a large project's gists, so many are imported and learnt in earnest. The rest are copies of
# their rows, which the first update takes as learnt, since that one is not what is timed.
REALLY_LEARNT = 450
# These take about as long to import.
DOCUMENTS_FOR_A_JUDGMENT = 30


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Processor seconds, and seconds by the clock."""
    before = time.process_time(), time.perf_counter()
    work()
    return time.process_time() - before[0], time.perf_counter() - before[1]


def in_own_process(work: Callable[..., Any], *arguments: object) -> Any:
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        return pool.submit(work, Path(home), *arguments).result()


def judgment_rows(name: str, count: int, *, official: bool) -> Iterator[dict[str, str]]:
    for number, one in enumerate(islice(cycle(read_set(name)), count)):
        yield {"text": f"{one.text}\n{number}", "gist": one.gist if official else ""}


def survey_rows(count: int) -> list[dict[str, str]]:
    comments = texts(data_folder(), "corpus_economy_watchers")
    return [{"text": text} for text in islice(comments, count)]


def new_project(home: Path, kind: str, **variables: object) -> Any:
    Machine(home, **variables).become()
    from tests.support import scenes

    owner = scenes.person("owner", is_superuser=True)
    return scenes.project(kind, owner, recipe="auto", labels_required=1)


def import_rows(project: Any, rows: Any) -> None:
    from models_app.jobs.perform import perform
    from tests.support import scenes

    perform(scenes.queue_import(project, rows).pk)


def copy_judgments(project: Any, status: str, total: int) -> None:
    from django.db import transaction

    from annotate.models import Document, Item
    from annotate.tasks.gist.models import Judgment

    originals = list(project.items.filter(status=status).select_related("document", "judgment"))
    parts = [(item, item.document, item.judgment) for item in originals]
    for start in range(len(parts), total, len(parts)):
        some = parts[: total - start]
        for number, (item, document, judgment) in enumerate(some, 10**6 + start):
            item.pk = item.position = item.document_id = document.pk = judgment.pk = number
            document.digest = judgment.wording_digest = f"{number:032x}"
        with transaction.atomic():
            for column, table in ((1, Document), (0, Item), (2, Judgment)):
                table.objects.bulk_create([row[column] for row in some])


def time_updates(project: Any, choose: Callable[[Any], Any]) -> tuple[float, float]:
    """The median of some rounds. The time includes saving the tenth label."""
    from annotate.actions.versions.request_training import retrain_now
    from annotate.jobs.propose import QUEUE_ORDER, unopened_items
    from annotate.jobs.stored_features import FeatureStore
    from models_app.jobs.perform import perform, perform_one_of
    from tests.support import scenes

    admin, read, seen = project.memberships.get(), FeatureStore.read, []

    def read_the_first(store: Any, names: Any, progress: Any, *, keep: bool = False) -> Any:
        seen.extend(names)
        return read(store, names, progress, keep=keep) if keep or len(seen) <= REALLY_LEARNT else []

    with patch.object(FeatureStore, "read", read_the_first):
        perform(retrain_now(admin).pk)
    scenes.adjust(project, retrain_after=10)
    queue, found = unopened_items(project=project).order_by(*QUEUE_ORDER), []
    # Every update goes live, so that each round has the cost of scoring the next cards.
    with patch(
        "annotate.jobs.save_version._verdict", lambda *_: "It went live, since it was no worse."
    ):
        for _ in range(ROUNDS):
            *nine, tenth = queue[:10]
            for item in nine:
                scenes.answer(admin.user, item, choose(item))

            def answer_and_update(item: Any = tenth) -> None:
                scenes.answer(admin.user, item, choose(item))
                assert perform_one_of(["update"])

            found.append(timed(answer_and_update))
            assert queue[0].proposed_by == project.lineage.versions.latest("number")
    processor, clock = map(median, zip(*found, strict=True))
    return processor, clock


def gist_updates(home: Path, size: int) -> tuple[float, float]:
    project = new_project(home, "gist")
    import_rows(project, judgment_rows("supreme_train", min(size, REALLY_LEARNT), official=True))
    import_rows(project, judgment_rows("supreme_dev", 58, official=False))
    copy_judgments(project, "official", size)
    # So that the recent labels are real rows.
    project.items.filter(pk__gte=10**6).update(confirmed_at=project.created_at)
    spans = {one.text: one.example.spans for one in read_set("supreme_dev")}
    return time_updates(project, lambda item: spans[item.document.text.rpartition("\n")[0]])


def pair_updates(home: Path, size: int) -> tuple[float, float]:
    """Made-up documents of one pair each, of which a fiftieth are labelled."""
    project = new_project(home, "causal")
    from django.db import transaction
    from django.db.models import F

    people = [project.memberships.get().user_id]
    for start in range(1, size + 1, CHUNK):
        with transaction.atomic():
            fill(project, people, range(start, min(start + CHUNK, size + 1)), done_every=50)
    project.pairs.update(likeness=F("key"))
    return time_updates(project, lambda item: "causal" if item.pk % 3 else "not_causal")


def report_updates(work: Callable[..., Any], size: int) -> bool:
    found = {count: in_own_process(work, count) for count in (100, size)}
    for count, (processor, clock) in found.items():
        print(f"{count:,}: {processor:.2f} processor seconds, {clock:.1f} by the clock")
    print(f"Ratio: {(ratio := found[size][0] / found[100][0]):.1f}")
    return bool(ratio <= 2 and found[size][1] < 60)


def full_training(home: Path, size: int) -> bool:
    from models_app.gist.model import starter
    from models_app.gist.scorers.large_training import fit_in_bounded_memory

    real = [one.example for one in read_set("supreme_train")]
    numbered = enumerate(islice(cycle(real), size))
    examples = [replace(one, text=f"{one.text}\n{number}") for number, one in numbered]
    training = timed(lambda: fit_in_bounded_memory(examples, recipe="fast", base=starter()))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"Training {size:,}: {training[0]:.0f} s, {training[1]:.0f} by the clock, {peak:.0f} MB")
    # Each batch is scored alone, so a tenth of them tells the time of all.
    tenth = examples[: size // 10]
    batches = ([one.text for one in tenth[at : at + 20]] for at in range(0, len(tenth), 20))
    scoring = 10 * timed(lambda: sum(len(starter().predict(some)) for some in batches))[0]
    print(f"Scoring: {scoring:.0f} s. Ratio: {(ratio := training[0] / scoring):.1f}")
    return peak < 4000 and ratio <= 3


def importing(home: Path, size: int) -> bool:
    """All in one process, after a first small run of each, so that start-up counts for neither."""
    project = new_project(home, "gist")
    from django.core.management import call_command

    def suggest(rows: list[dict[str, str]]) -> None:
        (file := home / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
        with (home / "out").open("w") as out:
            call_command("gist_suggest", str(file), stdout=out)

    few = list(judgment_rows("supreme_dev", 2, official=False))
    rows = list(judgment_rows("supreme_train", size, official=False))
    suggest(few)
    import_rows(project, few)
    command = timed(lambda: suggest(rows))[0]
    first, again = (timed(lambda: import_rows(project, rows))[0] for _ in range(2))
    print(
        f"gist_suggest, {size:,}: {command:.1f} s. Import: {first:.1f} s, {first / command:.2f} x."
    )
    print(f"Again: {again:.1f} s, {again / first:.2f} of the import.")
    return first <= 1.5 * command and again <= first / 10


def mining(home: Path, size: int) -> bool:
    project = new_project(home, "causal")
    from models_app.causal import model
    from models_app.jobs.perform import perform
    from models_app.jobs.queue import start
    from models_app.models import Job

    collect, spent, shares = model.collect_training_pairs, [], []

    def collect_timed(*arguments: Any, **options: Any) -> Any:
        found: list[Any] = []
        spent.append(timed(lambda: found.append(collect(*arguments, **options)))[0])
        return found[0]

    rows = survey_rows(size)
    for name, some in (("First", rows[len(rows) // 100 :]), ("Again", rows[: len(rows) // 100])):
        import_rows(project, some)
        with patch.object(model, "collect_training_pairs", collect_timed):
            whole = timed(lambda: perform(start(project.lineage, Job.Task.TRAIN).pk))[0]
        shares.append(spent[-1] / whole)
        print(f"{name}: {whole:.1f} processor seconds, {spent[-1]:.1f} of mining, {shares[-1]:.0%}")
    return bool(spent[1] < spent[0] / 5)


def sharing(home: Path, size: int) -> bool:
    """By the clock, from asking for the work until it is done, in a new project each time."""
    with ExitStack() as servers:
        postgres, redis = servers.enter_context(Postgres()), servers.enter_context(Redis())
        variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        owner = new_project(home, "gist", **variables).memberships.get().user
        from django.db import connection

        from models_app.models import Worker

        servers.callback(connection.close)
        judgments = list(judgment_rows("supreme_train", size, official=False))
        documents = survey_rows(DOCUMENTS_FOR_A_JUDGMENT * size)
        seconds = []
        for count in (1, 2):
            queues = "--queue", "import", "score"
            servers.enter_context(Machine(home, **variables).worker(*queues))
            wait_until(lambda count=count: Worker.objects.count() == count)
            # Each worker loads its libraries at its first jobs.
            time_shared_work(owner, judgments[:400], documents[:10_000])
            seconds.append(time_shared_work(owner, judgments, documents))
    for name, one in seconds[0].items():
        two = seconds[1][name]
        print(f"{name}: {one:.1f} s with one worker, {two:.1f} s with two, {one / two:.2f} x")
    return all(one >= 1.5 * seconds[1][name] for name, one in seconds[0].items())


def time_shared_work(owner: Any, judgments: list[Any], documents: list[Any]) -> dict[str, float]:
    from models_app.jobs.queue import start
    from models_app.models import Job
    from tests.support import scenes

    def seconds_until_done(job: Any) -> float:
        unfinished = Job.objects.filter(status__in=Job.UNFINISHED).exclude(task=Job.Task.TRAIN)
        while unfinished.exists():
            time.sleep(0.5)
        job.refresh_from_db()
        assert job.status == Job.Status.DONE
        return float((job.finished_at - job.created_at).total_seconds())

    gists, pairs = (scenes.project(kind, owner) for kind in ("gist", "causal"))
    importing = seconds_until_done(scenes.queue_import(gists, judgments))
    gists.items.update(proposed_by=None)
    rescoring = seconds_until_done(start(gists.lineage, Job.Task.PROPOSE))
    assert gists.items.exclude(proposed_by=None).count() == len(judgments)
    return {
        f"Importing {len(judgments):,} judgments": importing,
        "Rescoring them": rescoring,
        f"Importing {len(documents):,} Japanese documents": seconds_until_done(
            scenes.queue_import(pairs, documents)
        ),
    }


def main() -> int:
    sizes = {"gists": 30_000, "pairs": 190_000, "full": 30_000, "import": 1000}
    sizes |= {"mining": 190_000, "share": 3000}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=sizes)
    parser.add_argument("--size", type=int)
    asked = parser.parse_args()
    size = asked.size or sizes[asked.what]
    if update := {"gists": gist_updates, "pairs": pair_updates}.get(asked.what):
        return int(not report_updates(update, size))
    work = {"full": full_training, "import": importing, "mining": mining, "share": sharing}[
        asked.what
    ]
    return int(not in_own_process(work, size))


if __name__ == "__main__":
    sys.exit(main())
