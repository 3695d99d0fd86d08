from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from annotate.actions.files.export_files import require_exporter
from annotate.dates import site_date
from annotate.members import member_of, require_task
from annotate.tasks.gist.digest.entries import list_filters
from annotate.tasks.gist.digest.export_digest import export_digest, open_printable_digest
from annotate.tasks.gist.task import GistTask
from annotate.views.access import render_project_page
from annotate.views.exports import back_to_exports


@require_POST
def digest(request: HttpRequest, project_id: int) -> HttpResponse:
    require_exporter(member := member_of(request, project_id))
    require_task(member, GistTask)
    filters, mask = list_filters(request.GET), "mask" in request.POST
    # The way back from the list of judgments carries its filters alone.
    request.session[f"mask-{project_id}"] = mask
    if "printable" not in request.POST:
        export_digest(member, filters, mask=mask)
        return back_to_exports(request, project_id, mask="on" if mask else "")
    gists = open_printable_digest(member, filters, mask=mask)
    return render_project_page(request, member, "gist/digest.html", gists=gists, today=site_date())
