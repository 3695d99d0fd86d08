from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.files.export_files import export_version
from annotate.actions.files.upload_files import upload_model
from annotate.actions.projects.change_settings import change_settings
from annotate.actions.refusals import Refusal
from annotate.actions.versions import promote_version as choosing
from annotate.actions.versions.accept_starter import accept_starter
from annotate.actions.versions.request_training import (
    labels_for_full_training,
    labels_needed,
    newly_confirmed,
    retrain_now,
)
from annotate.blindness import note_outcomes_shown
from annotate.forms.uploads import ModelUploadForm
from annotate.members import admin_of
from annotate.models import Membership
from annotate.reports.curves import curves
from annotate.reports.versions import version_rows
from annotate.views.access import redirect_back, render_project_page
from annotate.views.jobs import recent_jobs
from models_app.encoders import workers_for
from models_app.models import ModelVersion
from models_app.versions import NEWEST_KEPT


def versions(request: HttpRequest, project_id: int) -> HttpResponse:
    # Here, since the server starts without numpy.
    from annotate.reports.improvement import improvement

    admin = admin_of(request, project_id)
    project = admin.project
    jobs = recent_jobs(admin, imports=False)
    frozen = project.evaluations.exclude(frozen_at=None).order_by("-number")
    scored = []
    for evaluation in frozen.prefetch_related("scores__version"):
        kept = (row for row in evaluation.scores.all() if not (row.version and row.version.pruned))
        rows = sorted(kept, key=lambda row: -(row.version_id or 0))
        scored.append((evaluation, rows, curves((row.version, row.scores) for row in rows)))
    listed, active = version_rows(project.lineage), project.lineage.active
    damaged = [row.version for row in listed if row.damaged]
    pruned = project.lineage.versions.filter(pruned=True).count()
    note_outcomes_shown(admin, project.items.filter(evaluation=None))
    confirmed, needed = newly_confirmed(project), labels_needed(project)
    trains_fully = project.has_quick_updates and project.retrain_after
    return render_project_page(
        request,
        admin,
        project.task.reporting.models_template,
        **project.task.reporting.models_context(project),
        **jobs,
        listed=listed,
        # Numbers start at 0, and have no gaps.
        newest=listed[0] if listed[0].version.number == len(listed) + pruned - 1 else None,
        active=active,
        damaged=damaged,
        pruned=pruned,
        newest_kept=NEWEST_KEPT,
        improvement=improvement(admin),
        missing_encoders="" if workers_for(active) else ", ".join(active.encoders),
        full_training_at=trains_fully and labels_for_full_training(project),
        scored=scored,
        newly_confirmed=confirmed,
        needed=needed and max(needed, confirmed + 1),
    )


def training(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    posted = request.POST if request.method == "POST" else None
    form = admin.project.task.reporting.training_form(admin, posted)
    if form is None:
        raise Http404
    if not form.is_valid():
        return render_project_page(
            request, admin, "shared/versions/training_settings.html", form=form
        )
    change_settings(admin, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    return redirect("models", project_id)


@require_POST
def retrain(request: HttpRequest, project_id: int) -> HttpResponse:
    retrain_now(admin_of(request, project_id))
    return redirect("models", project_id)


@require_POST
def new_starter(request: HttpRequest, project_id: int) -> HttpResponse:
    accept_starter(admin_of(request, project_id))
    return redirect("models", project_id)


def upload(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    posted = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = ModelUploadForm(*posted)
    if not form.is_valid():
        return render_project_page(request, admin, "shared/versions/upload.html", form=form)
    upload_model(admin, form.cleaned_data["file"])
    return redirect("models", project_id)


def download(request: HttpRequest, project_id: int, version_id: int) -> HttpResponseBase:
    try:
        name, file = export_version(*_admin_and_version(request, project_id, version_id))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("models", project_id)
    return FileResponse(file, as_attachment=True, filename=name)


@require_POST
def promote(request: HttpRequest, project_id: int, version_id: int) -> HttpResponse:
    choosing.promote_version(*_admin_and_version(request, project_id, version_id))
    return redirect("models", project_id)


@require_POST
def roll_back(request: HttpRequest, project_id: int, version_id: int) -> HttpResponse:
    choosing.roll_back_version(*_admin_and_version(request, project_id, version_id))
    return redirect("models", project_id)


@require_POST
def pin(request: HttpRequest, project_id: int, version_id: int, pinned: bool) -> HttpResponse:
    choosing.pin_version(*_admin_and_version(request, project_id, version_id), pinned)
    return redirect("models", project_id)


@require_POST
def discard(request: HttpRequest, project_id: int, version_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    lineages = [
        admin.project.lineage_id,
        *admin.project.task.reporting.other_lineages(admin.project),
    ]
    choosing.discard_version(
        admin, get_object_or_404(ModelVersion, lineage__in=lineages, pk=version_id)
    )
    messages.success(request, _("The model's files are deleted."))
    return redirect_back(request, "models", project_id)


def _admin_and_version(
    request: HttpRequest, project_id: int, version_id: int
) -> tuple[Membership, ModelVersion]:
    admin = admin_of(request, project_id)
    return admin, get_object_or_404(admin.project.lineage.versions, pk=version_id)
