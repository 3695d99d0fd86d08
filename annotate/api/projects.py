from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.projects.change_settings import change_settings
from annotate.actions.projects.create_project import create_project, require_site_admin
from annotate.api.endpoint import Endpoint, ExtendedShape
from annotate.members import user_of
from annotate.models import Project
from annotate.reports.progress import status_counts

COUNTED = ("open", "confirmed", "disputed", "to_compare", "official")


class NewProject(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = ["id", "name", "kind", "labels_required"]
        extra_kwargs = {"kind": {"required": True}}


class Settings(ExtendedShape, serializers.ModelSerializer):
    task_fields = ("settings_fields",)

    counts = serializers.SerializerMethodField(
        help_text="Ordinary items, by status. One that you and someone else answered counts as "
        "`to_compare` for as long as you can change your answer."
    )

    class Meta:
        model = Project
        fields = [
            *("id", "name", "kind", "labels_required", "retrain_after", "blind_percent"),
            *("check_percent", "guidelines", "counts"),
        ]
        read_only_fields = ["kind"]

    def get_counts(self, project: Project) -> dict[str, int]:
        counts = status_counts(project.memberships.get(user=self.context["request"].user))
        return {name: counts[name] for name in COUNTED}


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
        """For admins. A project ignores the settings of other kinds of project."""
        change_settings(admin := self.admin, **self.sent(Settings, partial=True))
        return Response(_described(request, admin.project))
