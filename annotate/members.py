"""Finds who is asking, in which project, for pages and API alike."""

from typing import cast

from django.http import Http404, HttpRequest

from annotate.models import Membership, User
from annotate.tasks.base.task import Task


class NotAMember(Http404):
    """Raised alike whether or not the project exists."""


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def member_of(request: HttpRequest, project_id: int) -> Membership:
    """Someone else's project does not exist."""
    user = user_of(request)
    members = Membership.objects.select_related("project")
    try:
        member = members.get(project=project_id, user=user.pk)
    except Membership.DoesNotExist:
        raise NotAMember from None
    member.user = user
    return member


def admin_of(request: HttpRequest, project_id: int) -> Membership:
    member = member_of(request, project_id)
    member.require_admin()
    return member


def require_task(member: Membership, task: type[Task]) -> None:
    """A task's own pages and endpoints do not exist in another task's project."""
    if member.project.kind != task.kind:
        raise Http404
