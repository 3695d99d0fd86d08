"""Offers a project the starter of this release, if it began with an earlier one."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Membership, Project
from models_app.jobs.queue import start
from models_app.models import Job
from models_app.problems import gettext_noop
from models_app.version_files import has_shipped_starter


def is_starter_offered(member: Membership) -> bool:
    project = member.project
    return member.is_admin and not has_shipped_starter(project.lineage) and not _under_way(project)


@transaction.atomic
def accept_starter(admin: Membership) -> Job:
    """A job makes it a version. Accepting twice gives the same job."""
    admin.require_admin()
    project = admin.project
    project.lock()
    if job := _under_way(project):
        return job
    if has_shipped_starter(project.lineage):
        raise Refusal(_("This project has the newest starter already."))
    record_event(Event.Category.MODEL, admin, gettext_noop("Accepted the new starter."))
    return start(project.lineage, Job.Task.ADD_STARTER, admin.user)


def _under_way(project: Project) -> Job | None:
    return project.lineage.jobs.filter(task=Job.Task.ADD_STARTER, status__in=Job.UNFINISHED).first()
