from typing import Any

from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotate.actions.cancel_job import request_cancellation
from annotate.actions.files import undo_import as undoing
from annotate.members import admin_of, member_of
from annotate.models import Membership
from annotate.reports.import_contents import ImportContents
from annotate.views.access import redirect_back, render_project_page
from models_app.models import Job, Worker

FINISHED_SHOWN = 6
# These follow every few labels, and would push an import's or a training's report off the list.
ROUTINE = (Job.Task.UPDATE, Job.Task.PROPOSE, Job.Task.HELP_PROPOSE, Job.Task.EVALUATE)


def recent_jobs(
    member: Membership, *, imports: bool = True, among: QuerySet[Job] | None = None
) -> dict[str, Any]:
    """Read before a page's counts, so that the last refresh of a busy page has the final ones."""
    lists_imports = imports and among is None
    if among is None:
        among = member.project.lineage.jobs.exclude(task=Job.Task.EXPORT)
    jobs = among.select_related("started_by").order_by("-pk")
    if not imports:
        jobs = jobs.exclude(task__in=[*Job.IMPORTS, Job.Task.HELP_IMPORT, Job.Task.UNDO_IMPORT])
    unfinished = list(jobs.filter(status__in=Job.UNFINISHED))
    shown = [*unfinished, *_latest(jobs.exclude(pk__in=[job.pk for job in unfinished]))]
    busy = any(job.unfinished for job in shown)
    served = {name for worker in Worker.objects.alive() for name in worker.queues} if busy else ()
    return {
        "jobs": shown if member.may_import else [],
        "busy": busy,
        "served": served,
        "lists_imports": lists_imports,
    }


def _latest(jobs: QuerySet[Job]) -> list[Job]:
    """Of each routine task, only the last."""
    routine = jobs.filter(task__in=ROUTINE).order_by().values("task").annotate(last=Max("pk"))
    last_of_each = jobs.filter(pk__in=routine.values("last"))
    latest = [*jobs.exclude(task__in=ROUTINE)[:FINISHED_SHOWN], *last_of_each]
    return sorted(latest, key=lambda job: -job.pk)


@require_POST
def cancel_job(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    job = get_object_or_404(member.project.lineage.jobs, pk=job_id)
    request_cancellation(member, job)
    return redirect_back(request, "project", project_id)


def undo_import(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    job = get_object_or_404(admin.project.lineage.jobs, pk=job_id)
    if request.method == "POST":
        undoing.undo_import(admin, job)
        return redirect(admin.project)
    refusal = undoing.why_not_undoable(job)
    preview = None if refusal else ImportContents(job, admin.user).preview()
    context = {"names": undoing.file_names(job), "refusal": refusal, "preview": preview}
    return render_project_page(request, admin, "shared/imports/undo.html", job=job, **context)
