"""The pages that search pairs by their words, and that score two typed clauses."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.files.export_files import begin_download
from annotate.formats.exports.flat import json_line
from annotate.formats.spreadsheet import csv_lines
from annotate.forms.decisions import cleaned_or_refused
from annotate.members import member_of
from annotate.models import Membership
from annotate.tasks.causal.database.access import as_reader
from annotate.tasks.causal.database.claim_found_pairs import claim_found_pairs
from annotate.tasks.causal.database.forms import SearchForm
from annotate.tasks.causal.database.hidden_pairs import count_hidden_outcomes, show_hidden_outcomes
from annotate.tasks.causal.database.pairs import COLUMNS, pair_record, searched_pairs
from annotate.tasks.causal.forms import TrialForm
from annotate.tasks.causal.score_pair import score_pair
from annotate.views.access import page_of, redirect_back, render_project_page
from models_app.causal.pairs import Pair
from models_app.models import Job
from models_app.problems import Problem, spell_out

SUGGESTED_FILES = 200


def causes(request: HttpRequest, project_id: int) -> HttpResponse:
    member, form = as_reader(member_of(request, project_id)), SearchForm(request.GET)
    page = page_of(request, searched_pairs(member, form.cleaned_data)) if form.is_valid() else None
    return render_database_page(
        request, member, "causal/database/search.html", form=form, page=page
    )


@require_POST
def label_search(request: HttpRequest, project_id: int) -> HttpResponse:
    member = as_reader(member_of(request, project_id))
    claim_found_pairs(member, searched_pairs(member, cleaned_or_refused(SearchForm(request.GET))))
    return redirect("review", project_id)


@require_POST
def show_outcomes(request: HttpRequest, project_id: int) -> HttpResponse:
    show_hidden_outcomes(as_reader(member_of(request, project_id)))
    return redirect_back(request, "question", project_id)


def download(request: HttpRequest, project_id: int, extension: str) -> StreamingHttpResponse:
    member = as_reader(member_of(request, project_id))
    pairs = searched_pairs(member, cleaned_or_refused(SearchForm(request.GET)))
    rows = map(pair_record, pairs.iterator(500))
    begin_download(member, f"causes.{extension}")
    lines: Iterator[str]
    if extension == "csv":
        lines, mime = csv_lines(chain([COLUMNS], (list(row.values()) for row in rows))), "text/csv"
    else:
        lines, mime = map(json_line, rows), "text/plain"
    headers = {"Content-Disposition": f'attachment; filename="causes.{extension}"'}
    return StreamingHttpResponse(lines, f"{mime}; charset=utf-8", headers=headers)


def try_two_clauses(request: HttpRequest, project_id: int) -> HttpResponse:
    member = as_reader(member_of(request, project_id))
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


def render_database_page(
    request: HttpRequest, member: Membership, template: str, **context: Any
) -> HttpResponse:
    """With what every such page says of the pairs that it leaves out."""
    project = member.project
    filing = project.lineage.jobs.filter(task=Job.Task.FILE_EVENTS).order_by("pk").last()
    return render_project_page(
        request,
        member,
        template,
        hidden_outcomes=count_hidden_outcomes(member),
        filing=filing if filing and filing.status != Job.Status.DONE else None,
        source_files=project.source_files.order_by("-pk")[:SUGGESTED_FILES],
        **context,
    )
