"""The endpoints that only a causal project has."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Shape
from annotate.members import require_task
from annotate.tasks.causal.database import api as database
from annotate.tasks.causal.score_pair import score_pair
from annotate.tasks.causal.task import CausalTask
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.pairs import Pair


class Score(Shape):
    cause = serializers.CharField(max_length=LONGEST_CLAUSE, write_only=True)
    connective = serializers.CharField(max_length=10, default="", allow_blank=True, write_only=True)
    effect = serializers.CharField(max_length=LONGEST_CLAUSE, write_only=True)
    probability = serializers.FloatField(read_only=True)
    version = serializers.IntegerField(read_only=True)


class Scoring(Endpoint):
    @extend_schema(operation_id="score_pair", request=Score, responses=Score)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a causal project. Nothing is stored. `cause` may end in its connective."""
        require_task(member := self.member, CausalTask)
        version, probability = score_pair(member, Pair(**self.sent(Score)))
        return Response({"probability": probability, "version": version.number})


urlpatterns = [
    path("score-pair/", Scoring.as_view(), name="score_pair"),
    path("causes/", database.Answering.as_view(), name="ask_causes"),
    path("causes/pairs/", database.LinkPairs.as_view(), name="link_pairs"),
    path("causes/course/", database.LinkCourse.as_view(), name="link_course"),
    path("causes/links/", database.LinkFile.as_view(), name="link_file"),
    path("events/<key:event_id>/", database.OneEvent.as_view(), name="event"),
    path("events/<key:event_id>/merge/", database.Merging.as_view(), name="merge_event"),
    path("events/<key:event_id>/split/", database.Splitting.as_view(), name="split_event"),
]
