from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotate.actions.files.undo_import import file_names
from annotate.actions.projects.create_project import require_site_admin
from annotate.members import admin_of, user_of
from annotate.models import Event, Role
from annotate.views.access import page_of, render_project_page
from models_app.models import Job


def project_log(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    listing = _listing(request, admin.project.events.all())
    if listing["category"] == Event.Category.IMPORT:
        jobs = admin.project.lineage.jobs.filter(task__in=Job.IMPORTS).select_related("started_by")
        jobs = jobs.defer("results", "problems").order_by("-pk")
        listing["imports"] = [(job, file_names(job)) for job in jobs if job.can_be_undone]
    return render_project_page(request, admin, "shared/audit_log.html", **listing)


def site_log(request: HttpRequest) -> HttpResponse:
    """Even a site admin sees nothing of a project that they do not run."""
    require_site_admin(user := user_of(request))
    theirs = user.memberships.filter(role=Role.ADMIN).values("project")
    events = Event.objects.filter(Q(project=None) | Q(project__in=theirs))
    return render(request, "shared/audit_log.html", _listing(request, events))


def _listing(request: HttpRequest, events: QuerySet[Event]) -> dict[str, object]:
    if (category := request.GET.get("kind")) in Event.Category.values:
        events = events.filter(category=category)
    page = page_of(request, events.select_related("user", "project").order_by("-at", "-pk"))
    return {"page": page, "categories": Event.Category.choices, "category": category}
