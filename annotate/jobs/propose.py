"""Refreshes the proposals of items that nobody has opened."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from annotate.models import Item, Project
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.problems import gettext_noop


def run(run: Run) -> None:
    project = run.job.lineage.project
    changed = list(project.task.training.refresh_proposals(run, project))
    run.say(
        gettext_noop("Unopened items scored again: %(count)d. Proposals changed: %(changed)d."),
        count=len(changed),
        changed=sum(changed),
    )


def refresh_if_outdated(project: Project, scored_by: ModelVersion) -> None:
    """For a job that added items while another version may have gone live."""
    if project.lineage.active != scored_by:
        start_once(project.lineage, Job.Task.PROPOSE)


def unopened_items(**conditions: object) -> QuerySet[Item]:
    return Item.objects.filter(opened=False, evaluation=None, status=Item.Status.OPEN, **conditions)


def outdated_items(
    run: Run, project: Project, current: Q, related: tuple[str, ...], size: int
) -> Iterator[list[Item]]:
    """In the queue's order, so that what people will see next is refreshed first."""
    outdated = unopened_items(project=project).exclude(current).order_by("position")
    ids = list(outdated.values_list("pk", flat=True))
    for start in range(0, len(ids), size):
        run.progress(start / len(ids))
        batch = project.items.filter(pk__in=ids[start : start + size])
        if items := list(batch.select_related(*related)):
            yield items
