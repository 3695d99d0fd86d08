from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from annotate.actions.stop import stop_job
from annotate.models import Membership
from annotate.views.access import back, member_of
from models_app.models import Job, Worker

FINISHED_SHOWN = 6
IMPORTS = (Job.Task.IMPORT_JUDGMENTS, Job.Task.IMPORT_CORPUS)


def recent_jobs(
    member: Membership, *, imports: bool = True, among: QuerySet[Job] | None = None
) -> dict[str, Any]:
    """Read before a page's counts, so that the last refresh of a busy page has the final ones."""
    if among is None:
        among = member.project.lineage.jobs.exclude(task=Job.Task.EXPORT)
    jobs = among.select_related("started_by").order_by("-pk")
    if not imports:
        jobs = jobs.exclude(task__in=IMPORTS)
    unfinished = list(jobs.filter(status__in=Job.UNFINISHED))
    finished = jobs.exclude(pk__in=[job.pk for job in unfinished])[:FINISHED_SHOWN]
    shown = [*unfinished, *finished]
    busy = any(job.unfinished for job in shown)
    served = {name for worker in Worker.objects.alive() for name in worker.queues} if busy else ()
    return {"jobs": shown if member.may_import else [], "busy": busy, "served": served}


@require_POST
def cancel_job(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    job = get_object_or_404(member.project.lineage.jobs, pk=job_id)
    stop_job(member, job)
    return back(request, "project", project_id)


def undo_import(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    raise NotImplementedError
