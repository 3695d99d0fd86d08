from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotate.members import admin_of
from annotate.tasks.gist import erase_judgment
from annotate.tasks.gist.erased_cases import CaseKey
from annotate.views.access import render_project_page


def erasure(request: HttpRequest, project_id: int, erasure_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = get_object_or_404(admin.project.erasures, pk=erasure_id)
    versions = found.versions.filter(pruned=False).order_by("pk")
    others = erase_judgment.under_same_number(
        admin.project, [CaseKey(*case) for case in found.cases]
    )
    context = {"erasure": found, "versions": versions, "others": others}
    return render_project_page(request, admin, "gist/erasure.html", **context)


@require_POST
def lift_erasure(request: HttpRequest, project_id: int, erasure_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = get_object_or_404(admin.project.erasures, pk=erasure_id)
    erase_judgment.lift_erasure(admin, found)
    return redirect(found)
