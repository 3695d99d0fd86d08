from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.configure import configure
from annotate.actions.create import create_project, require_site_admin
from annotate.actions.invite import invite
from annotate.api.endpoint import Endpoint, Shape
from annotate.models import Membership, Project, Role
from annotate.reports.counts import status_counts
from annotate.views.access import user_of
from models_app.causal.pairs import CONNECTIVES


class NewProject(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = ["id", "name", "kind", "labels_required"]
        extra_kwargs = {"kind": {"required": True}}


class Settings(serializers.ModelSerializer):
    connectives = serializers.ListField(
        child=serializers.ChoiceField(CONNECTIVES), min_length=1, max_length=len(CONNECTIVES)
    )
    counts = serializers.SerializerMethodField(help_text="Ordinary items, by status.")

    class Meta:
        model = Project
        fields = [
            *("id", "name", "kind", "labels_required", "retrain_after", "blind_percent"),
            *("check_percent", "meaning", "guidelines", "connectives", "queue_order"),
            *("favour_recall", "contested_first", "counts"),
        ]
        read_only_fields = ["kind"]

    def get_counts(self, project: Project) -> dict[str, int]:
        counts = status_counts(project)
        return {name: counts[name] for name in ("open", "confirmed", "disputed", "official")}


class Member(serializers.ModelSerializer):
    name = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["id", "name", "role"]


class Invitation(Shape):
    role = serializers.ChoiceField(Role.choices)
    link = serializers.URLField(read_only=True)


class Projects(Endpoint):
    @extend_schema(operation_id="list_projects", responses=Settings(many=True))
    def get(self, request: Request) -> Response:
        """Your projects."""
        own = Project.objects.filter(memberships__user=user_of(request))
        return self.page(Settings, own.order_by("pk"))

    @extend_schema(operation_id="create_project", request=NewProject, responses={201: Settings})
    def post(self, request: Request) -> Response:
        """For site admins."""
        require_site_admin(user := user_of(request))
        return Response(Settings(create_project(user, Project(**self.sent(NewProject)))).data, 201)


class OneProject(Endpoint):
    @extend_schema(operation_id="get_project", responses=Settings)
    def get(self, request: Request, **keys: Any) -> Response:
        """Its settings and progress."""
        return Response(Settings(self.member.project).data)

    @extend_schema(operation_id="configure_project", request=Settings, responses=Settings)
    def patch(self, request: Request, **keys: Any) -> Response:
        """For admins. Gist projects ignore the settings of causal ones."""
        admin, changes = self.admin, self.sent(Settings, partial=True)
        ignored = {"connectives", "meaning", "queue_order"} if admin.project.is_gist else set()
        ignored = ignored or {"favour_recall", "contested_first"}
        configure(admin, **{name: value for name, value in changes.items() if name not in ignored})
        return Response(Settings(admin.project).data)


class Members(Endpoint):
    @extend_schema(operation_id="list_members", responses=Member(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins."""
        return self.page(
            Member, self.admin.project.memberships.select_related("user").order_by("pk")
        )


class Invitations(Endpoint):
    @extend_schema(operation_id="invite", request=Invitation, responses={201: Invitation})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. The link works once, for seven days."""
        admin, role = self.admin, self.sent(Invitation)["role"]
        return Response(
            {"role": role, "link": request.build_absolute_uri(invite(admin, role))}, 201
        )


class OneInvitation(Endpoint):
    pass
