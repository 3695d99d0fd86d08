"""Mines the documents that a project has, for connectives that were switched on since."""

from collections import Counter

from annotate.actions.arrange import arrange_pairs
from annotate.jobs.mining import BATCH, COUNTS, Miner
from annotate.jobs.propose import catch_up
from annotate.models import Item
from models_app.jobs.perform import Run


def run(run: Run) -> None:
    project = run.job.lineage.project
    miner, counts = Miner.of(project, run.stay_cancellable), Counter(pairs=0)
    checks = project.items.filter(evaluation=None, status=Item.Status.CHECK).values("document")
    documents = project.documents.exclude(pk__in=checks)
    ids = list(documents.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        run.progress(start / len(ids))
        counts.update(miner.mine(list(documents.filter(pk__in=ids[start : start + BATCH]))))
    arrange_pairs(project)
    catch_up(project, miner.version)
    run.say(COUNTS["pairs"], count=counts["pairs"])
