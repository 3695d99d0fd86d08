from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.projects.change_settings import change_settings
from annotate.actions.projects.create_project import create_project, require_site_admin
from annotate.actions.projects.load_demonstration import (
    has_demonstration_members,
    load_demonstration,
)
from annotate.actions.versions.accept_starter import is_starter_offered
from annotate.forms.projects import NewProjectForm, settings_form
from annotate.members import admin_of, member_of, user_of
from annotate.reports.progress import progress_of, status_counts
from annotate.views.access import render_project_page
from annotate.views.jobs import recent_jobs
from models_app.models import Job


def home(request: HttpRequest) -> HttpResponse:
    memberships = user_of(request).memberships.select_related("project").order_by("project")
    lineages = memberships.values("project__lineage")
    context = {
        "rows": [(one, progress_of(one), status_counts(one)) for one in memberships],
        "busy": Job.objects.filter(lineage__in=lineages, status__in=Job.UNFINISHED).exists(),
        "has_demo": has_demonstration_members(),
    }
    return render(request, "shared/projects/list.html", context)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    load_demonstration()
    if not user_of(request).memberships.filter(project__is_demo=True).exists():
        text = _("The demonstration is loaded already. Ask its admin for an invitation link.")
        messages.warning(request, text)
    return redirect("home")


def new_project(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    form = NewProjectForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "shared/projects/new.html", {"form": form})
    return redirect(create_project(user_of(request), form.instance))


def project(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    return render_project_page(
        request,
        member,
        "shared/projects/overview.html",
        **recent_jobs(member),
        standing=progress_of(member),
        counts=status_counts(member),
        is_starter_offered=is_starter_offered(member),
    )


def settings(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    posted = request.POST if request.method == "POST" else None
    form = settings_form(admin.project, posted)
    if not form.is_valid():
        return render_project_page(request, admin, "shared/projects/settings.html", form=form)
    change_settings(admin, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    project = admin.project
    warning = project.task.settings.no_checks_warning
    if warning and project.check_percent and not project.items.filter(status="check").exists():
        messages.warning(request, warning)
    return redirect("settings", project_id)
