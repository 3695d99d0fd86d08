"""Model versions, and training."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.versions.accept_starter import accept_starter, is_starter_offered
from annotate.actions.versions.promote_version import pin_version, promote_version
from annotate.actions.versions.request_training import retrain_now
from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.api.jobs import JobState, accepted
from models_app.models import ModelVersion


class VersionSummary(serializers.ModelSerializer):
    scores = serializers.DictField()
    in_use = serializers.SerializerMethodField()

    class Meta:
        model = ModelVersion
        fields = ["number", "recipe", "seed", "scores", "in_use", "pruned", "created_at"]

    def get_in_use(self, version: ModelVersion) -> bool:
        return version.lineage.in_use_id == version.pk


class VersionChoice(Shape):
    number = Key()
    pinned = serializers.BooleanField(default=False, help_text="No new version replaces it.")


class Versions(Endpoint):
    @extend_schema(operation_id="list_models", responses=VersionSummary(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins. The newest come first; number 0 is the starter."""
        return self.page(VersionSummary, self.admin.project.lineage.versions.order_by("-number"))


class Retraining(Endpoint):
    @extend_schema(operation_id="retrain", request=None, responses={202: JobState})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. The new version goes live only if it is no worse."""
        return accepted(retrain_now(self.admin))


class StarterOffer(Shape):
    offered = serializers.BooleanField(help_text="This release has a starter that it lacks.")


class NewStarter(Endpoint):
    @extend_schema(operation_id="get_starter_offer", responses=StarterOffer)
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins. Whether the project is offered a new starter."""
        return Response({"offered": is_starter_offered(self.admin)})

    @extend_schema(operation_id="accept_starter", request=None, responses={202: JobState})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. It becomes a version, and goes live only if it is no worse."""
        return accepted(accept_starter(self.admin))


class InUse(Endpoint):
    @extend_schema(operation_id="choose_model", request=VersionChoice, responses=VersionSummary)
    def put(self, request: Request, **keys: Any) -> Response:
        """For admins. Promotes a version, or goes back to one."""
        admin, sent = self.admin, self.sent(VersionChoice)
        version = get_object_or_404(admin.project.lineage.versions, number=sent["number"])
        promote_version(admin, version)
        pin_version(admin, version, sent["pinned"])
        return Response(VersionSummary(version).data)
