"""Applying a list of withdrawn judgments: the upload, the preview, and the erasure."""

from django.contrib import messages
from django.core.files import File
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.files.upload_files import StagedFiles
from annotate.members import admin_of, require_task
from annotate.models import Membership
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.withdrawn.forms import ListColumnsForm, ListUploadForm, chosen_keys
from annotate.tasks.gist.withdrawn.request_erasures import request_erasures
from annotate.tasks.gist.withdrawn.stage_list import stage_list
from annotate.views.access import render_project_page
from models_app.models import Job
from models_app.problems import Problem, spell_out


def upload(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = _admin(request, project_id)
    form = ListUploadForm(request.POST, request.FILES) if request.method == "POST" else None
    if form and form.is_valid():
        return to_preview(request, admin, form.cleaned_data["file"])
    form = form or ListUploadForm()
    return render_project_page(request, admin, "gist/withdrawn/upload.html", form=form)


def to_preview(request: HttpRequest, admin: Membership, file: File) -> HttpResponse:
    request.session[_waiting(admin)] = vars(stage_list(admin, file))
    return redirect("preview_withdrawn", admin.project_id)


def preview(request: HttpRequest, project_id: int) -> HttpResponse:
    from annotate.tasks.gist.formats import withdrawn_lists
    from annotate.tasks.gist.withdrawn.preview import preview_withdrawal

    admin = _admin(request, project_id)
    waiting = request.session.get(_waiting(admin))
    if not waiting or not default_storage.exists(f"uploads/{waiting['folder']}/0"):
        return redirect("withdrawn", project_id)
    [(path, name)] = StagedFiles(**waiting).files
    try:
        table = withdrawn_lists.top_of_list(path, name)
    except Problem as problem:
        messages.error(request, spell_out(problem.note, _))
        return redirect("withdrawn", project_id)
    chosen = request.GET.dict() if "id" in request.GET else withdrawn_lists.usual_columns(table)
    form, found = ListColumnsForm(table.header, chosen), None
    if form.is_valid() and withdrawn_lists.names_judgments(form.cleaned_data):
        found = preview_withdrawal(admin, path, name, form.cleaned_data)
    imports = admin.project.lineage.jobs.filter(task__in=Job.IMPORTS, status__in=Job.UNFINISHED)
    context = {"table": table, "form": form, "found": found, "is_importing": imports.exists()}
    return render_project_page(request, admin, "gist/withdrawn/preview.html", **context)


@require_POST
def erase(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = _admin(request, project_id)
    request_erasures(admin, chosen_keys(request.POST.getlist("items")))
    return redirect(admin.project)


def _admin(request: HttpRequest, project_id: int) -> Membership:
    require_task(admin := admin_of(request, project_id), GistTask)
    return admin


def _waiting(admin: Membership) -> str:
    return f"withdrawn-{admin.project_id}"
