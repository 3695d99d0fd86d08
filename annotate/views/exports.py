from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotate.actions.files import export_files
from annotate.blindness import has_answers_to_compare
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.exports import LabelExportForm
from annotate.members import admin_of, member_of
from annotate.views.access import render_project_page
from annotate.views.jobs import recent_jobs


def exports(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    export_files.require_exporter(member)
    exporting = member.project.task.exporting
    chosen = {
        name: request.GET[name] for name in LabelExportForm.base_fields if name in request.GET
    }
    return render_project_page(
        request,
        member,
        exporting.template,
        **recent_jobs(member, among=export_files.own_exports(member)),
        form=LabelExportForm(initial=chosen),
        to_compare=has_answers_to_compare(member),
        **exporting.page_context(member, request),
    )


@require_POST
def export_labels(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    asked = cleaned_or_refused(LabelExportForm(request.POST))
    export_files.export_labels(admin, asked["format"], everyone=asked["scope"] == "everyone")
    return back_to_exports(request, project_id, **asked)


def download(request: HttpRequest, project_id: int, job_id: int) -> FileResponse:
    member = member_of(request, project_id)
    export_files.require_exporter(member)
    name, file = export_files.exported_file(
        member, get_object_or_404(export_files.own_exports(member), pk=job_id)
    )
    return FileResponse(file, as_attachment=True, filename=name)


def back_to_exports(request: HttpRequest, project_id: int, **chosen: str) -> HttpResponse:
    """The address holds the filters and every choice, so the next export starts from them."""
    kept = {name: value for name, value in (request.GET.dict() | chosen).items() if value}
    return redirect(reverse("exports", args=[project_id], query=kept))
