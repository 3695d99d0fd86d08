from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotate.actions.projects.change_settings import change_settings
from annotate.actions.projects.create_project import create_project, require_site_admin
from annotate.actions.projects.load_demonstration import has_demonstration_members
from annotate.actions.versions.accept_starter import is_starter_offered
from annotate.forms.projects import NewProjectForm, settings_form
from annotate.members import admin_of, member_of, user_of
from annotate.reports.progress import progress_of, status_counts
from annotate.views.access import render_project_page
from annotate.views.demonstration import tour_for
from annotate.views.jobs import recent_jobs
from models_app.models import Job


def home(request: HttpRequest) -> HttpResponse:
    memberships = user_of(request).memberships.select_related("project").order_by("project")
    lineages = memberships.values("project__lineage")
    unfinished = Job.objects.filter(lineage__in=lineages, status__in=Job.UNFINISHED)
    # Read before the counts, so that the last refresh of a busy page has the final ones.
    busy = unfinished.exists()
    preparing = set(unfinished.filter(task=Job.Task.ADD_SAMPLES).values_list("lineage", flat=True))
    context = {
        "rows": [(one, progress_of(one), status_counts(one), tour_for(one)) for one in memberships],
        "busy": busy,
        "preparing": preparing,
        "has_demo": has_demonstration_members(),
        "runs_demo": any(one.project.is_demo and one.is_admin for one in memberships),
    }
    return render(request, "shared/projects/list.html", context)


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
        tour=tour_for(member),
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
