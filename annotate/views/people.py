from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.people import change_members, issue_links
from annotate.actions.queue import assign_items
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.people import AssignForm, HandOverForm, RoleForm
from annotate.members import admin_of
from annotate.models import AccessLink, Membership, Review, Role
from annotate.reports.progress import counts_by_user
from annotate.views.access import render_project_page


def people(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    project = admin.project
    reviews = Review.objects.filter(project=project, user__in=project.memberships.values("user"))
    answered, owed = counts_by_user(reviews.answered()), counts_by_user(reviews.owed())
    members = project.memberships.select_related("user").order_by("user__username")
    return render_project_page(
        request,
        admin,
        "shared/projects/people.html",
        rows=[(one, answered.get(one.user_id, 0), owed.get(one.user_id, 0)) for one in members],
        roles=Role.choices,
        new_link=request.session.pop("new_link", None),
        invitations=issue_links.open_invitations(admin),
        assign_form=AssignForm(project),
        hand_over_form=HandOverForm(project),
    )


@require_POST
def invite_someone(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    role = Role(cleaned_or_refused(RoleForm(request.POST))["role"])
    title = _("Invitation link (%(role)s)") % {"role": role.label}
    return _show_link(request, project_id, title, issue_links.invite_member(admin, role))


@require_POST
def withdraw_invitation(request: HttpRequest, project_id: int, link_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    link = get_object_or_404(AccessLink, project=admin.project, pk=link_id)
    issue_links.withdraw_invitation(admin, link)
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("people", project_id)


@require_POST
def reset_password(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    admin, member = _admin_and_member(request, project_id, member_id)
    title = _("Password link for %(name)s") % {"name": member.user}
    return _show_link(
        request, project_id, title, issue_links.issue_password_link(admin.user, member.user)
    )


@require_POST
def change_role(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    admin, member = _admin_and_member(request, project_id, member_id)
    change_members.change_role(admin, member, cleaned_or_refused(RoleForm(request.POST))["role"])
    messages.success(request, _("The role of %(name)s is saved.") % {"name": member.user})
    return redirect("project" if member == admin else "people", project_id)


@require_POST
def remove(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    admin, member = _admin_and_member(request, project_id, member_id)
    change_members.remove_member(admin, member)
    messages.success(request, _("%(name)s has left the project.") % {"name": member.user})
    return redirect("home") if member.user == admin.user else redirect("people", project_id)


@require_POST
def assign_next(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    asked = cleaned_or_refused(AssignForm(admin.project, request.POST))
    for member, count in assign_items.assign_next_items(
        admin, list(asked["members"]), asked["count"]
    ).items():
        report_assigned(request, member, count, asked["count"])
    return redirect("people", project_id)


def report_assigned(request: HttpRequest, member: Membership, count: int, asked: int) -> None:
    text = _("Items assigned to %(name)s: %(count)d.") % {"name": member.user, "count": count}
    if count < asked:
        messages.warning(request, text + " " + _("No others have a free seat for them."))
    else:
        messages.success(request, text)


@require_POST
def hand_over(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    asked = cleaned_or_refused(HandOverForm(admin.project, request.POST))
    moved, staying = assign_items.hand_over_items(admin, asked["leaver"], asked["heir"])
    messages.success(request, _("Items handed over: %(count)d.") % {"count": moved})
    if staying:
        text = _("Items that stay: %(count)d. They need a named person who has no seat on them.")
        messages.warning(request, text % {"count": staying})
    return redirect("people", project_id)


def _admin_and_member(
    request: HttpRequest, project_id: int, member_id: int
) -> tuple[Membership, Membership]:
    admin = admin_of(request, project_id)
    return admin, get_object_or_404(admin.project.memberships, pk=member_id)


def _show_link(request: HttpRequest, project_id: int, title: str, path: str) -> HttpResponse:
    # Carried across the redirect, so that reloading the page issues no second link.
    request.session["new_link"] = {"title": title, "path": path}
    return redirect("people", project_id)
