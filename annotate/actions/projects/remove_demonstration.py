"""Deletes the demonstration's projects, with all that was done in them."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotate.actions.projects.create_project import require_site_admin
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Project, Role, User
from annotate.models.people import SAMPLE_USERNAMES
from models_app import stored
from models_app.models import Job, Lineage
from models_app.problems import gettext_noop


def removable_demonstrations(user: User) -> QuerySet[Project]:
    """A site admin has no say in a project that they do not run."""
    require_site_admin(user)
    run_by_user = {"memberships__user": user, "memberships__role": Role.ADMIN}
    return Project.objects.filter(is_demo=True, **run_by_user).order_by("pk")


@transaction.atomic
def remove_demonstration(user: User) -> None:
    for project in removable_demonstrations(user):
        template = gettext_noop("Removed the demonstration project %(name)s.")
        record_event(Event.Category.ERASURE, user, template, name=project.name)
        _delete_project(project)
    if not Project.objects.filter(is_demo=True).exists():
        User.objects.filter(username__in=SAMPLE_USERNAMES).delete()


def _delete_project(project: Project) -> None:
    project.lock()
    lineages = list(filter(None, [project.lineage, project.draft_lineage]))
    for lineage in lineages:
        _stop_using(lineage)
    if demonstration := project.task.demonstration:
        demonstration.delete_protected_rows(project)
    project.events.all().delete()
    project.documents.all().delete()
    project.delete()
    for lineage in lineages:
        lineage.delete()


def _stop_using(lineage: Lineage) -> None:
    """No job can begin while it is locked. A worker clears away the files of its exports."""
    lineage.lock()
    if lineage.jobs.filter(status=Job.Status.RUNNING).exists():
        raise Refusal(
            _("The demonstration has background work under way. Let it finish, or cancel it.")
        )
    folders = [one.stored_as for one in lineage.versions.all()]
    for folder in [*folders, *(job.stored_as for job in lineage.jobs.all())]:
        if folder:
            stored.delete_on_commit(folder)
