from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotate.models import Project, Role, User
from models_app.versions import begin_lineage

DEFAULT_BLIND_PERCENT = {"causal": 10, "gist": 0}


def require_site_admin(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied(_("Only a site admin can create projects."))


@transaction.atomic
def create_project(user: User, project: Project) -> Project:
    require_site_admin(user)
    project.blind_percent = DEFAULT_BLIND_PERCENT[project.kind]
    project.lineage = begin_lineage(project.kind)
    project.save()
    project.memberships.create(user=user, role=Role.ADMIN)
    return project
