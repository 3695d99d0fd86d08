from django.db.models import Q

from annotate.models import Item, Project
from annotate.tasks.causal.runs.control_bootstrap import continue_if_reviewed
from models_app.jobs.queue import start_once
from models_app.models import Job


def switch_connectives(project: Project, before: list[str]) -> None:
    """Unopened pairs leave the queue with their connective, and come back with it."""
    items = project.items.filter(evaluation=None, opened=False)
    wanted = Q(pair__family__in=project.connectives)
    items.filter(~wanted, status=Item.Status.OPEN).update(status=Item.Status.DORMANT)
    woken = items.filter(wanted, status=Item.Status.DORMANT)
    reserved = project.items.filter(status=Item.Status.SET_ASIDE).values("document")
    woken.filter(document__in=reserved).update(status=Item.Status.SET_ASIDE)
    woken.update(status=Item.Status.OPEN)
    continue_if_reviewed(project)
    if set(project.connectives) - set(before):
        start_once(project.lineage, Job.Task.MINE)
        start_once(project.lineage, Job.Task.PROPOSE)
