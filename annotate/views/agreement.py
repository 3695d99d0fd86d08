from collections.abc import Iterable, Sequence

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse

from annotate.actions.disputes.show_answers import show_answers
from annotate.actions.files.export_files import begin_download
from annotate.blindness import finalise_answers, items_not_awaiting, note_agreement_shown
from annotate.formats.spreadsheet import csv_lines
from annotate.members import admin_of
from annotate.models import Item, Membership
from annotate.reports.annotator_pairs import annotator_pairs
from annotate.reports.answers import ALL, in_scope, read_labels, scopes, uncancelled_sets
from annotate.reports.cells import items_behind
from annotate.reports.downloads import figure_rows, label_rows
from annotate.reports.report import Report
from annotate.views.access import page_of, render_project_page


def agreement(request: HttpRequest, project_id: int, printable: bool = False) -> HttpResponse:
    admin = admin_of(request, project_id)
    scope = _scope(request, admin)
    sets = list(uncancelled_sets(admin.project))
    return render_project_page(
        request,
        admin,
        "shared/agreement/printable_report.html" if printable else "shared/agreement/page.html",
        report=Report(admin, scope),
        scope=scope,
        sets=sets,
        evaluation=next((one for one in sets if str(one.number) == scope), None),
    )


def cell(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    scope = _scope(request, admin)
    labels = read_labels(admin, scope)
    query = request.GET.dict()
    if query.get("unlike") == "model":
        note_agreement_shown(admin, in_scope(admin.project.items.all(), scope), with_model=True)
    page = page_of(request, items_behind(labels, query))
    wanted = f"first={query.get('first')}&second={query.get('second')}"
    return render_project_page(
        request,
        admin,
        "shared/agreement/items_behind_figure.html",
        page=page,
        rows=show_answers(admin, Item.objects.filter(pk__in=page.object_list).order_by("pk")),
        scope=scope,
        couple=next((one for one in annotator_pairs(labels) if one.query == wanted), None),
    )


def figures_csv(request: HttpRequest, project_id: int) -> StreamingHttpResponse:
    admin = admin_of(request, project_id)
    scope = _scope(request, admin)
    begin_download(admin, "agreement.csv")
    return _download("agreement", list(figure_rows(Report(admin, scope))))


def labels_csv(request: HttpRequest, project_id: int) -> StreamingHttpResponse:
    admin = admin_of(request, project_id)
    scope = _scope(request, admin)
    begin_download(admin, "labels.csv")
    finalise_answers(admin, in_scope(items_not_awaiting(admin), scope))
    return _download("labels", label_rows(admin, scope))


def _scope(request: HttpRequest, admin: Membership) -> str:
    scope = request.GET.get("set", ALL)
    if scope not in scopes(admin.project):
        raise Http404
    return scope


def _download(name: str, rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingHttpResponse(csv_lines(rows), "text/csv; charset=utf-8", headers=headers)
