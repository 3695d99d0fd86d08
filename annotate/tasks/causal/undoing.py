from django.db.models import QuerySet

from annotate.models import Item, Project
from annotate.tasks.base.undoing import Undoing
from annotate.tasks.causal.database.file_pairs import forget_unused_names
from annotate.tasks.causal.set_aside_pairs import FEWEST_PAIRS, set_aside_pairs
from annotate.tasks.causal.settings import switch_connectives
from models_app.jobs.queue import start_once
from models_app.models import Job


class CausalUndoing(Undoing):
    counts_items = True

    def refill_queue(self, project: Project, later_imports: QuerySet[Job]) -> None:
        """What is set aside for later sets depends on how many pairs the project has."""
        if project.pairs.count() < FEWEST_PAIRS:
            drawn = project.items.exclude(evaluation=None).values("document")
            spare = project.items.filter(status=Item.Status.SET_ASIDE, answers=0)
            spare.exclude(document__in=drawn).update(status=Item.Status.OPEN)
        switch_connectives(project, project.connectives)
        set_aside_pairs(project)
        forget_unused_names(project)
        # Their pairs may have been merged into some that are gone.
        if merged := [job.pk for job in later_imports.order_by("pk") if _has_merged(job)]:
            start_once(project.lineage, Job.Task.MINE, imports=merged)


def _has_merged(job: Job) -> bool:
    # Imported here, so that the preview of an undo loads no model.
    from annotate.tasks.causal.mining import COUNTS

    return any(note["template"] == COUNTS["merged"] for note in job.results)
