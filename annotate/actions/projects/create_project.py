from copy import copy

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.models import Event, Project, Role, User
from models_app.problems import gettext_noop
from models_app.versions import begin_lineage


def require_site_admin(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied(_("Only a site admin can do that."))


@transaction.atomic
def create_project(user: User, project: Project) -> Project:
    require_site_admin(user)
    begin_project(project)
    admin = project.memberships.create(user=user, role=Role.ADMIN)
    record_event(
        Event.Category.PEOPLE, admin, gettext_noop("Created the project, and became its admin.")
    )
    return project


def begin_project(project: Project) -> None:
    """Saves it with its task's defaults and starter, and no members."""
    for name, value in project.task.settings.defaults.items():
        setattr(project, name, copy(value))
    project.lineage = begin_lineage(project.kind, project.task.starter_name(project))
    project.save()
