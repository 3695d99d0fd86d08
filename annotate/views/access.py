"""Finds who is asking, in which project. Someone else's project does not exist."""

from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from annotate.models import Membership, User
from annotate.prepared import prepared

ROWS_A_PAGE = 50


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


@prepared
def _memberships(project: int, user: int) -> QuerySet[Membership]:
    return Membership.objects.select_related("project__lineage", "user").filter(
        project=project, user=user
    )


def member_of(request: HttpRequest, project_id: int) -> Membership:
    for member in _memberships(project_id, request.user.pk):
        return member
    raise Http404


def admin_of(request: HttpRequest, project_id: int) -> Membership:
    member = member_of(request, project_id)
    member.require_admin()
    return member


def require_causal(member: Membership) -> None:
    if member.project.is_gist:
        raise Http404


def render_project_page(
    request: HttpRequest, member: Membership, template: str, **context: Any
) -> HttpResponse:
    return render(request, template, {"member": member, "project": member.project, **context})


def redirect_back(request: HttpRequest, otherwise: str, *keys: int) -> HttpResponse:
    """To the page that a form was sent from."""
    page = request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(page, request.get_host()):
        return HttpResponseRedirect(page)
    return redirect(otherwise, *keys)


def page_of(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
