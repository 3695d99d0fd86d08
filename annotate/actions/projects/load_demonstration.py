"""Loads each task's demonstration project."""

from django.core.files.base import ContentFile
from django.db import transaction

from annotate.actions.files.upload_files import start_import
from annotate.actions.projects.create_project import begin_project
from annotate.actions.record_event import record_event
from annotate.models import Event, Membership, Project, Role, User
from annotate.tasks.base.registry import all_tasks
from models_app.jobs.queue import start
from models_app.models import Job
from models_app.problems import gettext_noop


@transaction.atomic
def load_demonstration() -> None:
    """Starts the jobs that fill the projects. Loading again adds nothing, and nobody."""
    for task in all_tasks():
        demo = task.demonstration
        if demo and not Project.objects.filter(is_demo=True, kind=task.kind).exists():
            begin_project(project := Project(name=str(demo.name), kind=task.kind, is_demo=True))
            start_import(project, [ContentFile(one.read_bytes(), one.name) for one in demo.files])
            start(project.lineage, Job.Task.ADD_SAMPLES)
    join_demonstration()


def join_demonstration() -> None:
    """Site admins join only while it has nobody, so that one who was removed stays out."""
    for project in Project.objects.filter(is_demo=True, memberships=None):
        for admin in User.objects.filter(is_superuser=True):
            member = project.memberships.create(user=admin, role=Role.ADMIN)
            record_event(
                Event.Category.PEOPLE, member, gettext_noop("Joined as %(role)s."), role=member.role
            )


def has_demonstration_members() -> bool:
    return Membership.objects.filter(project__is_demo=True).exists()
