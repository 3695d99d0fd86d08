from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import resolve
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.people.accept_link import find_link
from annotate.actions.people.issue_links import invite_member, open_invitations, withdraw_invitation
from annotate.actions.projects.change_settings import change_settings
from annotate.actions.projects.create_project import create_project, require_site_admin
from annotate.api.endpoint import Endpoint, Shape
from annotate.members import user_of
from annotate.models import AccessLink, Membership, Project, Role
from annotate.reports.counts import status_counts
from models_app.causal.pairs import CONNECTIVES

COUNTED = ("open", "confirmed", "disputed", "to_compare", "official")


class NewProject(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = ["id", "name", "kind", "labels_required"]
        extra_kwargs = {"kind": {"required": True}}


class Settings(serializers.ModelSerializer):
    connectives = serializers.ListField(
        child=serializers.ChoiceField(CONNECTIVES), min_length=1, max_length=len(CONNECTIVES)
    )
    counts = serializers.SerializerMethodField(
        help_text="Ordinary items, by status. One that you and someone else answered counts as "
        "`to_compare` for as long as you can change your answer."
    )

    class Meta:
        model = Project
        fields = [
            *("id", "name", "kind", "labels_required", "retrain_after", "blind_percent"),
            *("check_percent", "meaning", "guidelines", "connectives", "queue_order"),
            *("favour_recall", "contested_first", "counts"),
        ]
        read_only_fields = ["kind"]

    def get_counts(self, project: Project) -> dict[str, int]:
        counts = status_counts(project.memberships.get(user=self.context["request"].user))
        return {name: counts[name] for name in COUNTED}


class Member(serializers.ModelSerializer):
    name = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["id", "name", "role"]


class OpenInvitation(Shape):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    issued_by = serializers.CharField(read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)


class Invitation(OpenInvitation):
    link = serializers.URLField(read_only=True, help_text="It is never shown again.")


def _described(request: Request, projects: Any, *, many: bool = False) -> Any:
    return Settings(projects, many=many, context={"request": request}).data


class Projects(Endpoint):
    @extend_schema(operation_id="list_projects", responses=Settings(many=True))
    def get(self, request: Request) -> Response:
        """Your projects."""
        own = Project.objects.filter(memberships__user=user_of(request))
        found = self.paginate_queryset(own.order_by("pk"))
        return self.get_paginated_response(_described(request, found, many=True))

    @extend_schema(operation_id="create_project", request=NewProject, responses={201: Settings})
    def post(self, request: Request) -> Response:
        """For site admins."""
        require_site_admin(user := user_of(request))
        project = create_project(user, Project(**self.sent(NewProject)))
        return Response(_described(request, project), 201)


class OneProject(Endpoint):
    @extend_schema(operation_id="get_project", responses=Settings)
    def get(self, request: Request, **keys: Any) -> Response:
        """Its settings and progress."""
        return Response(_described(request, self.member.project))

    @extend_schema(operation_id="configure_project", request=Settings, responses=Settings)
    def patch(self, request: Request, **keys: Any) -> Response:
        """For admins. Gist projects ignore the settings of causal ones."""
        admin, changes = self.admin, self.sent(Settings, partial=True)
        ignored = {"connectives", "meaning", "queue_order"} if admin.project.is_gist else set()
        ignored = ignored or {"favour_recall", "contested_first"}
        change_settings(
            admin, **{name: value for name, value in changes.items() if name not in ignored}
        )
        return Response(_described(request, admin.project))


class Members(Endpoint):
    @extend_schema(operation_id="list_members", responses=Member(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins."""
        return self.page(
            Member, self.admin.project.memberships.select_related("user").order_by("pk")
        )


class Invitations(Endpoint):
    @extend_schema(operation_id="list_invitations", responses=OpenInvitation(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins. Those that would still let someone in, the newest first."""
        return self.page(OpenInvitation, open_invitations(self.admin))

    @extend_schema(operation_id="invite", request=Invitation, responses={201: Invitation})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. The link works once, for seven days."""
        path = invite_member(self.admin, self.sent(Invitation)["role"])
        issued = OpenInvitation(find_link(resolve(path).kwargs["token"])).data
        return Response({**issued, "link": request.build_absolute_uri(path)}, 201)


class OneInvitation(Endpoint):
    @extend_schema(operation_id="withdraw_invitation", responses={204: None})
    def delete(self, request: Request, link_id: int, **keys: Any) -> Response:
        """For admins. Its link stops working."""
        admin = self.admin
        withdraw_invitation(admin, get_object_or_404(AccessLink, project=admin.project, pk=link_id))
        return Response(status=204)
