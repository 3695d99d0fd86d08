"""Model versions, training, and what the model in use says about text that is sent in."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.versions.promote_version import pin_version, promote_version
from annotate.actions.versions.request_training import retrain_now
from annotate.api.endpoint import Endpoint, Key, Shape, Spans
from annotate.api.jobs import JobState, accepted
from annotate.members import require_task
from annotate.tasks.causal.score_pair import score_pair
from annotate.tasks.causal.task import CausalTask
from annotate.tasks.gist.suggest_gist import MOST_CHARACTERS, suggest_gist
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.pairs import Pair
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


class Suggestion(Shape):
    text = serializers.CharField(max_length=MOST_CHARACTERS, trim_whitespace=False, write_only=True)
    spans = Spans(read_only=True)
    gist = serializers.CharField(read_only=True)
    known_kind = serializers.BooleanField(
        read_only=True, help_text="Whether the model has trained on this kind of judgment."
    )
    version = serializers.IntegerField(read_only=True)


class Score(Shape):
    cause = serializers.CharField(max_length=LONGEST_CLAUSE, write_only=True)
    connective = serializers.CharField(max_length=10, default="", allow_blank=True, write_only=True)
    effect = serializers.CharField(max_length=LONGEST_CLAUSE, write_only=True)
    probability = serializers.FloatField(read_only=True)
    version = serializers.IntegerField(read_only=True)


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


class InUse(Endpoint):
    @extend_schema(operation_id="choose_model", request=VersionChoice, responses=VersionSummary)
    def put(self, request: Request, **keys: Any) -> Response:
        """For admins. Promotes a version, or goes back to one."""
        admin, sent = self.admin, self.sent(VersionChoice)
        version = get_object_or_404(admin.project.lineage.versions, number=sent["number"])
        promote_version(admin, version)
        pin_version(admin, version, sent["pinned"])
        return Response(VersionSummary(version).data)


class Suggesting(Endpoint):
    @extend_schema(operation_id="suggest_gist", request=Suggestion, responses=Suggestion)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a gist project. Nothing is stored."""
        if not (member := self.member).project.is_gist:
            raise Http404
        return Response(Suggestion(suggest_gist(member, self.sent(Suggestion)["text"])).data)


class Scoring(Endpoint):
    @extend_schema(operation_id="score_pair", request=Score, responses=Score)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a causal project. Nothing is stored."""
        require_task(member := self.member, CausalTask)
        version, probability = score_pair(member, Pair(**self.sent(Score)))
        return Response({"probability": probability, "version": version.number})
