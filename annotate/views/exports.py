from urllib.parse import urlencode

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.files import export_files
from annotate.actions.refusals import Refusal
from annotate.blindness import has_answers_to_compare
from annotate.dates import site_date
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.exports import LabelExportForm
from annotate.members import admin_of, member_of
from annotate.models import Membership
from annotate.tasks.gist.digest.entries import (
    digest_entries,
    digested_judgments,
    reveal_digested_judgments,
)
from annotate.tasks.gist.judgment_filter import JudgmentFilter
from annotate.views.access import render_project_page
from annotate.views.jobs import recent_jobs

MOST_PRINTED = 300


def exports(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    export_files.require_exporter(member)
    filters = _list_filters(request)
    chosen = {
        name: request.GET[name] for name in LabelExportForm.base_fields if name in request.GET
    }
    return render_project_page(
        request,
        member,
        "shared/exports.html",
        **recent_jobs(member, among=export_files.own_exports(member)),
        form=LabelExportForm(initial=chosen),
        mask="mask" in request.GET,
        filters=filters,
        to_compare=has_answers_to_compare(member),
        gists=digested_judgments(member, filters).count() if member.project.is_gist else 0,
    )


@require_POST
def export_labels(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    asked = cleaned_or_refused(LabelExportForm(request.POST))
    export_files.export_labels(admin, asked["format"], everyone=asked["scope"] == "everyone")
    return _back_to_page(request, project_id, **asked)


@require_POST
def export_digest(request: HttpRequest, project_id: int) -> HttpResponse:
    member, filters = _digester(request, project_id), _list_filters(request)
    mask = "mask" in request.POST
    if "printable" not in request.POST:
        export_files.export_digest(member, filters, mask=mask)
        return _back_to_page(request, project_id, mask="on" if mask else "")
    judgments = reveal_digested_judgments(member, filters)
    if judgments.count() > MOST_PRINTED:
        text = _("A page holds %(most)d gists. Filter the list, or choose the Word document.")
        raise Refusal(text % {"most": MOST_PRINTED})
    export_files.begin_printable_digest(member)
    gists = list(digest_entries(member, judgments, mask=mask))
    return render_project_page(request, member, "gist/digest.html", gists=gists, today=site_date())


def download(request: HttpRequest, project_id: int, job_id: int) -> FileResponse:
    member = member_of(request, project_id)
    export_files.require_exporter(member)
    name, file = export_files.exported_file(
        member, get_object_or_404(export_files.own_exports(member), pk=job_id)
    )
    return FileResponse(file, as_attachment=True, filename=name)


def _list_filters(request: HttpRequest) -> str:
    """The part of the address that chooses judgments."""
    return urlencode([one for one in request.GET.items() if one[0] in JudgmentFilter.base_fields])


def _back_to_page(request: HttpRequest, project_id: int, **chosen: str) -> HttpResponse:
    """The address holds the filters and every choice, so the next export starts from them."""
    kept = {name: value for name, value in (request.GET.dict() | chosen).items() if value}
    return redirect(reverse("exports", args=[project_id], query=kept))


def _digester(request: HttpRequest, project_id: int) -> Membership:
    member = member_of(request, project_id)
    export_files.require_exporter(member)
    if not member.project.is_gist:
        raise Http404
    return member
