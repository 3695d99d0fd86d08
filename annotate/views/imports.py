"""Adding files, and choosing the columns of a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.actions.upload import Staged, import_staged, require_importer, stage
from annotate.formats.limits import MAX_FILE_BYTES, MEGABYTE
from annotate.forms.uploads import ColumnsForm, UploadForm
from annotate.models import Membership
from annotate.views.access import member_of, show
from models_app.problems import Problem

TABLE_ENDINGS = ".csv", ".tsv", ".xlsx", ".csv.gz", ".tsv.gz"
# A request would take too long to open a larger workbook.
MOST_PREVIEWED_BYTES = 50 * MEGABYTE


def add(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    require_importer(member)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        most = MAX_FILE_BYTES // MEGABYTE
        return show(request, member, "projects/add.html", form=form, most_megabytes=most)
    staged = stage(member, form.cleaned_data["files"])
    table = _first_table(member, staged)
    if table and ("preview" in request.POST or not table.has_any_of(_headers(member))):
        waiting = {"folder": staged.folder, "names": staged.names, "table": vars(table)}
        request.session[f"table-{project_id}"] = waiting
        return redirect("columns", project_id)
    import_staged(member, staged)
    return redirect(member.project)


def columns(request: HttpRequest, project_id: int) -> HttpResponse:
    from annotate.formats.previews import Preview

    member = member_of(request, project_id)
    require_importer(member)
    waiting = request.session.get(f"table-{project_id}")
    if not waiting or request.POST.get("upload", waiting["folder"]) != waiting["folder"]:
        raise Refusal(_("No table is waiting for its columns. Upload it again."))
    table, posted = Preview(**waiting["table"]), request.POST if request.method == "POST" else None
    form = ColumnsForm(member.project, table, _headers(member), posted)
    if not form.is_valid():
        context = {"form": form, "table": table, "upload": waiting["folder"]}
        return show(request, member, "projects/columns.html", **context)
    del request.session[f"table-{project_id}"]
    import_staged(member, Staged(waiting["folder"], waiting["names"]), form.changes())
    return redirect(member.project)


def _headers(member: Membership) -> list[tuple[str, ...]]:
    """The sets of columns of which a table needs one."""
    pairs = [] if member.project.is_gist else [("cause", "effect")]
    return [("text",), *pairs, ("id", "annotator", "label"), ("item", "annotator", "label")]


def _first_table(member: Membership, staged: Staged) -> Any:
    """A file that cannot be read is left for the import, which says why."""
    tables = [at for at, name in enumerate(staged.names) if name.lower().endswith(TABLE_ENDINGS)]
    if not tables:
        return None
    from annotate.formats.previews import preview
    from annotate.formats.sources import CHINESE, JAPANESE

    path, name = staged.path(tables[0]), staged.names[tables[0]]
    if name.lower().endswith(".xlsx") and path.stat().st_size > MOST_PREVIEWED_BYTES:
        return None
    try:
        return preview(
            path, name, CHINESE if member.project.is_gist else JAPANESE, _headers(member)
        )
    except Problem:
        return None
