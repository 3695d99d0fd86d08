"""Loading the demonstration, the tour of it, and removing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.projects.create_project import require_site_admin
from annotate.actions.projects.load_demonstration import load_demonstration
from annotate.actions.projects.remove_demonstration import (
    removable_demonstrations,
    remove_demonstration,
)
from annotate.members import user_of
from annotate.models import Document, Membership, Review
from annotate.models.people import SAMPLE_USERNAMES
from annotate.tasks.base.demonstration import TourStop
from models_app.models import Job


def tour_for(member: Membership) -> list[TourStop]:
    """For admins, who may open every page of it, once there is something to see there."""
    project, demonstration = member.project, member.project.task.demonstration
    if not (project.is_demo and member.is_admin and demonstration):
        return []
    samples = project.lineage.jobs.filter(task=Job.Task.ADD_SAMPLES, status=Job.Status.DONE)
    return demonstration.tour(member) if samples.exists() else []


@require_POST
def load(request: HttpRequest) -> HttpResponse:
    require_site_admin(user_of(request))
    load_demonstration()
    if not user_of(request).memberships.filter(project__is_demo=True).exists():
        text = _("The demonstration is loaded already. Ask its admin for an invitation link.")
        messages.warning(request, text)
    return redirect("home")


def remove(request: HttpRequest) -> HttpResponse:
    """It first says what people have added, since that goes too."""
    if not (projects := removable_demonstrations(user_of(request))):
        return redirect("home")
    if request.method == "POST":
        remove_demonstration(user_of(request))
        messages.success(request, _("The demonstration is removed."))
        return redirect("home")
    uploaded = Document.objects.filter(project__in=projects, imported_by__started_by__isnull=False)
    answers = Review.objects.answered().filter(project__in=projects)
    context = {
        "projects": projects,
        "texts": uploaded.count(),
        "answers": answers.exclude(user__username__in=SAMPLE_USERNAMES).count(),
    }
    return render(request, "shared/demonstration/remove.html", context)
