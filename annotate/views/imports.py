"""Adding files, and asking about the columns of a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from annotate.actions.files.upload_files import (
    StagedFiles,
    import_staged,
    require_importer,
    stage_files,
)
from annotate.actions.refusals import Refusal
from annotate.formats.limits import MAX_FILE_BYTES, MEGABYTE
from annotate.forms.uploads import ColumnsForm, UploadForm
from annotate.members import member_of
from annotate.views.access import render_project_page


def add_texts(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    require_importer(member)
    importing = member.project.task.importing
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    selection = importing.selection_form(request.POST if form.is_bound else None)
    if not (form.is_valid() and selection.is_valid()):
        most = MAX_FILE_BYTES // MEGABYTE
        context = {"form": form, "selection": selection, "most_megabytes": most}
        return render_project_page(request, member, importing.template, **context)
    from annotate.formats.previews import preview_and_doubts

    staged, as_set = stage_files(member, form.cleaned_data["files"]), "as_set" in request.POST
    if response := importing.divert_upload(request, member, staged, selection.cleaned_data):
        return response
    table, doubts = preview_and_doubts(
        importing.reader(member.project), staged.files, is_wanted="preview" in request.POST
    )
    if table:
        waiting = {"folder": staged.folder, "names": staged.names, "table": vars(table)}
        request.session[f"table-{project_id}"] = waiting | {
            "doubts": _as_json(doubts),
            "as_set": as_set,
            "only": selection.cleaned_data,
        }
        return redirect("columns", project_id)
    import_staged(member, staged, as_set=as_set, only=selection.cleaned_data)
    return redirect(member.project)


def choose_columns(request: HttpRequest, project_id: int) -> HttpResponse:
    from annotate.formats.previews import TablePreview, early_doubts

    member = member_of(request, project_id)
    require_importer(member)
    key, project = f"table-{project_id}", member.project
    waiting = request.session.get(key)
    if not waiting or request.POST.get("upload", waiting["folder"]) != waiting["folder"]:
        raise Refusal(_("No table is waiting for its columns. Upload it again."))
    table, staged = (
        TablePreview(**waiting["table"]),
        StagedFiles(waiting["folder"], waiting["names"]),
    )
    asked = waiting.get("doubts", [])
    earlier_reply = QueryDict(waiting["reply"]) if "reply" in waiting else None
    reply = request.POST if request.method == "POST" else earlier_reply
    form = ColumnsForm(project, table, [one["column"] for one in asked], reply)
    if request.method != "POST":
        doubts = waiting.get("open_doubts", asked)
        context = {"form": form, "table": table, "upload": waiting["folder"], "doubts": doubts}
        return render_project_page(request, member, "shared/imports/choose_columns.html", **context)
    if form.is_valid():
        replies, reader = form.replies(), project.task.importing.reader(project)
        open_doubts = _as_json(early_doubts(reader, staged.files, replies))
        if not open_doubts:
            del request.session[key]
            as_set, only = waiting.get("as_set", False), waiting.get("only")
            import_staged(member, staged, replies, as_set=as_set, only=only)
            return redirect(project)
        # A reply can raise a new doubt, as when the chosen column labels an item twice.
        asked += [one for one in open_doubts if one not in asked]
        waiting |= {"doubts": asked, "open_doubts": open_doubts}
    # The page is fetched anew, so that the browser's Back button sends nothing again.
    request.session[key] = waiting | {"reply": request.POST.urlencode()}
    return redirect("columns", project_id)


def _as_json(doubts: list[Any]) -> list[dict[str, Any]]:
    return [{"note": one.problem.note, "column": one.column} for one in doubts]
