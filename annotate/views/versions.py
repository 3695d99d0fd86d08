from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.configure import configure
from annotate.actions.retrain import newly_confirmed, retrain
from annotate.forms.causal import MiningForm
from annotate.forms.training import TrainingForm
from annotate.reports.curves import curves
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
        scored.append((evaluation, rows, curves((row.version, row.scores) for row in rows)))
    lineage = list(project.lineage.versions.order_by("-number"))
    return show(
        request,
        admin,
        "versions/list.html",
        **jobs,
        versions=lineage,
        curves=curves((one, one.scores | one.details) for one in lineage if one.scores),
        scored=scored,
        runs=project.runs.select_related("job").defer("rounds", "examples").order_by("-number"),
        newly_confirmed=newly_confirmed(project),
    )


def training(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    posted = request.POST if request.method == "POST" else None
    form = (
        TrainingForm(posted, copy(admin.project), may_change_recipes=admin.user.is_superuser)
        if admin.project.is_gist
        else MiningForm(posted, instance=copy(admin.project))
    )
    if not form.is_valid():
        return show(request, admin, "versions/training.html", form=form)
    configure(admin, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    return redirect("models", project_id)


@require_POST
def retrain_now(request: HttpRequest, project_id: int) -> HttpResponse:
    retrain(admin_of(request, project_id))
    return redirect("models", project_id)
