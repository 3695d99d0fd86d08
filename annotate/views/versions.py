from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotate.actions.retrain import newly_confirmed, retrain
from annotate.views.access import admin_of, show
from annotate.views.jobs import recent_jobs


def versions(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    project = admin.project
    jobs = recent_jobs(admin, imports=False)
    frozen = project.evaluations.exclude(frozen_at=None).order_by("-number")
    scored = []
    for evaluation in frozen.prefetch_related("scores__version"):
        rows = sorted(evaluation.scores.all(), key=lambda row: -(row.version_id or 0))
        scored.append((evaluation, rows))
    return show(
        request,
        admin,
        "versions/list.html",
        **jobs,
        versions=list(project.lineage.versions.order_by("-number")),
        scored=scored,
        newly_confirmed=newly_confirmed(project),
    )


@require_POST
def retrain_now(request: HttpRequest, project_id: int) -> HttpResponse:
    retrain(admin_of(request, project_id))
    return redirect("models", project_id)
