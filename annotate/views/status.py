from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotate.actions.projects.create_project import require_site_admin
from annotate.members import user_of
from annotate.reports.health import health_problem
from annotate.reports.status import site_status


def status(request: HttpRequest) -> HttpResponse:
    require_site_admin(user := user_of(request))
    # Even a site admin sees nothing of a project that they are not in.
    own = set(user.memberships.values_list("project__lineage", flat=True))
    return render(request, "shared/site_status.html", {"status": site_status(), "own": own})


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    problem = health_problem()
    return HttpResponse(f"{problem or 'ok'}\n", "text/plain", status=503 if problem else 200)
