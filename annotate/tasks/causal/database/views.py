from collections.abc import Iterator
from itertools import chain

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _

from annotate.actions.files.export_files import begin_download
from annotate.actions.versions.predict_text import require_no_set_to_label
from annotate.formats.exports.flat import json_line
from annotate.formats.spreadsheet import csv_lines
from annotate.forms.decisions import cleaned_or_refused
from annotate.members import member_of, require_task
from annotate.models import Membership
from annotate.tasks.causal.database.pairs import (
    COLUMNS,
    matching_pairs,
    pair_records,
)
from annotate.tasks.causal.forms import SearchForm, TrialForm
from annotate.tasks.causal.score_pair import score_pair
from annotate.tasks.causal.task import CausalTask
from annotate.views.access import page_of, render_project_page
from models_app.causal.pairs import Pair
from models_app.problems import Problem, spell_out


def causes(request: HttpRequest, project_id: int) -> HttpResponse:
    member, form = _reader(request, project_id), SearchForm(request.GET)
    page = (
        page_of(request, matching_pairs(member, **form.cleaned_data)) if form.is_valid() else None
    )
    return render_project_page(request, member, "causal/cause_list.html", form=form, page=page)


def download(request: HttpRequest, project_id: int, extension: str) -> StreamingHttpResponse:
    member = _reader(request, project_id)
    rows = pair_records(matching_pairs(member, **cleaned_or_refused(SearchForm(request.GET))))
    begin_download(member, f"causes.{extension}")
    lines: Iterator[str]
    if extension == "csv":
        lines, mime = csv_lines(chain([COLUMNS], (list(row.values()) for row in rows))), "text/csv"
    else:
        lines, mime = map(json_line, rows), "text/plain"
    headers = {"Content-Disposition": f'attachment; filename="causes.{extension}"'}
    return StreamingHttpResponse(lines, f"{mime}; charset=utf-8", headers=headers)


def try_two_clauses(request: HttpRequest, project_id: int) -> HttpResponse:
    member = _reader(request, project_id)
    form = TrialForm(request.POST if request.method == "POST" else None)
    version, probability = member.project.lineage.active, None
    status = 200
    if form.is_valid():
        try:
            version, probability = score_pair(member, Pair(**form.cleaned_data))
        except Problem as problem:
            form.add_error(None, spell_out(problem.note, _))
        except PermissionDenied as denial:
            form.add_error(None, str(denial))
            status = 403
    context = {"form": form, "version": version, "probability": probability}
    response = render_project_page(request, member, "causal/try_clauses.html", **context)
    response.status_code = status
    return response


def _reader(request: HttpRequest, project_id: int) -> Membership:
    member = member_of(request, project_id)
    require_task(member, CausalTask)
    require_no_set_to_label(member)
    return member
