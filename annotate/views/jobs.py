from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.upload import require_importer, upload
from annotate.formats.limits import MAX_FILE_BYTES, MEGABYTE
from annotate.forms.uploads import UploadForm
from annotate.models import Membership
from annotate.views.access import member_of, show
from models_app.jobs.leases import cancel
from models_app.models import Job, Worker

FINISHED_SHOWN = 6
IMPORTS = (Job.Task.IMPORT_JUDGMENTS, Job.Task.IMPORT_CORPUS)


def recent_jobs(member: Membership, *, imports: bool = True) -> dict[str, Any]:
    """Read before a page's counts, so that the last refresh of a busy page has the final ones."""
    jobs = member.project.lineage.jobs.select_related("started_by").order_by("-pk")
    if not imports:
        jobs = jobs.exclude(task__in=IMPORTS)
    unfinished = list(jobs.filter(status__in=Job.UNFINISHED))
    finished = jobs.exclude(pk__in=[job.pk for job in unfinished])[:FINISHED_SHOWN]
    shown = [*unfinished, *finished]
    busy = any(job.unfinished for job in shown)
    served = {name for worker in Worker.objects.alive() for name in worker.queues} if busy else ()
    return {"jobs": shown if member.may_import else [], "busy": busy, "served": served}


def add(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    require_importer(member)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        most = MAX_FILE_BYTES // MEGABYTE
        return show(request, member, "projects/add.html", form=form, most_megabytes=most)
    upload(member, form.cleaned_data["files"])
    return redirect(member.project)


@require_POST
def cancel_job(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    job = get_object_or_404(member.project.lineage.jobs, pk=job_id)
    if not member.is_admin and job.started_by != member.user:
        raise PermissionDenied(_("Only an admin can cancel someone else's job."))
    cancel(job)
    return redirect(member.project)
