"""The job that files the pairs which a project stored before it kept events."""

from annotate.tasks.causal.database.file_pairs import file_pairs, read_events, unfiled_pairs
from annotate.tasks.causal.models import ClausePair
from models_app.jobs.perform import Run
from models_app.problems import gettext_noop

BATCH = 500


def run(run: Run) -> None:
    """What is filed stays filed, so a second attempt goes on where the first stopped."""
    project, counts = run.job.lineage.project, run.counts("pairs")
    keys = list(unfiled_pairs(project).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        run.progress(start / len(keys))
        batch = ClausePair.objects.filter(pk__in=keys[start : start + BATCH], item__filed=None)
        events = {pair.pk: read_events(pair) for pair in batch.select_related("item__document")}
        with run.storing_batch():
            project.lock()
            # An import may have been undone meanwhile.
            pairs = list(batch.select_related("item__document"))
            file_pairs(project, pairs, [events[pair.pk] for pair in pairs])
            _name_families(pairs)
            counts["filed"] += len(pairs)
    run.say(gettext_noop("Pairs filed under events: %(count)d."), count=counts["filed"])


def _name_families(pairs: list[ClausePair]) -> None:
    """An imported pair has none if Riyu did not know its connective at the time."""
    for pair in pairs:
        if not pair.family and (family := pair.clauses.family):
            ClausePair.objects.filter(pk=pair.pk).update(family=family)
