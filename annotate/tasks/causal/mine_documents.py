"""Mines the documents that a project has, for connectives that were switched on since.

Given `imports`, it mines only their documents, for pairs that were merged into some now gone.
"""

from bisect import bisect_right

from annotate.jobs.propose import refresh_if_outdated
from annotate.models import Item
from annotate.tasks.causal.mining import BATCH, COUNTS, Miner
from annotate.tasks.causal.order_pairs import order_pairs
from models_app.jobs.perform import Run


def run(run: Run) -> None:
    project = run.job.lineage.project
    miner, counts = Miner.of(project, run.stay_cancellable), run.counts("pairs")
    checks = project.items.filter(evaluation=None, status=Item.Status.CHECK).values("document")
    documents = project.documents.exclude(pk__in=checks)
    if "imports" in run.job.arguments:
        documents = documents.filter(imported_by__in=run.job.arguments["imports"])
    ids = list(documents.order_by("pk").values_list("pk", flat=True))
    done = bisect_right(ids, run.job.resume_point.get("document", 0))
    for start in range(done, len(ids), BATCH):
        run.progress(start / len(ids))
        batch = ids[start : start + BATCH]
        mined = miner.mine(list(documents.filter(pk__in=batch)))
        with run.storing_batch():
            counts.update(miner.store(mined))
            run.job.resume_point["document"] = batch[-1]
    order_pairs(project)
    refresh_if_outdated(project, miner.version)
    run.say(COUNTS["pairs"], count=counts["pairs"])
