"""The evaluation sets, which measure agreement blind."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.evaluation.change_set import cancel_set, change_labellers
from annotate.actions.evaluation.draw_set import draw_set
from annotate.api.endpoint import Endpoint, ExtendedShape, Key, Shape
from annotate.api.people import find_members
from annotate.models import EvaluationSet, User
from annotate.tasks.base.drawing import LARGEST_SIZE, USUAL_SIZE, WHOLE_SET


class DrawnSet(serializers.ModelSerializer):
    mix = serializers.DictField(child=serializers.IntegerField())
    labellers = serializers.SlugRelatedField[User](many=True, read_only=True, slug_field="username")

    class Meta:
        model = EvaluationSet
        fields = [
            *("number", "size", "seed", "mix", "labellers", "labels_required"),
            *("created_at", "frozen_at", "cancelled_at"),
        ]


class Labellers(Shape):
    labellers = serializers.ListField(child=Key(), max_length=100, help_text="Members' ids.")


class Draw(Labellers, ExtendedShape):
    task_fields = ("draw_fields",)

    seed = serializers.IntegerField(min_value=0, max_value=2**31, default=1)
    size = serializers.IntegerField(
        min_value=1, max_value=LARGEST_SIZE, default=USUAL_SIZE, help_text="Unless it has a `mix`."
    )


class EvaluationSets(Endpoint):
    @extend_schema(operation_id="list_evaluation_sets", responses=DrawnSet(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins."""
        return self.page(DrawnSet, self.admin.project.evaluations.all())

    @extend_schema(operation_id="draw_evaluation_set", request=Draw, responses={201: DrawnSet})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. Its items come first in each labeller's queue."""
        admin, sent = self.admin, self.sent(Draw)
        labellers = find_members(admin, sent["labellers"], "labellers")
        sizes = sent.get("mix", {}) | {WHOLE_SET: sent["size"]}
        drawn = draw_set(admin, labellers, sizes, sent["seed"])
        return Response(DrawnSet(drawn).data, 201)


class OneSet(Endpoint):
    @extend_schema(operation_id="change_labellers", request=Labellers, responses=DrawnSet)
    def patch(self, request: Request, number: int, **keys: Any) -> Response:
        """For admins. Answers already given count, and these people are asked for the rest."""
        evaluation = get_object_or_404((admin := self.admin).project.evaluations, number=number)
        change_labellers(
            admin, evaluation, find_members(admin, self.sent(Labellers)["labellers"], "labellers")
        )
        return Response(DrawnSet(evaluation).data)

    @extend_schema(operation_id="cancel_evaluation_set", responses={204: None})
    def delete(self, request: Request, number: int, **keys: Any) -> Response:
        """For admins. The items of an unfinished set become ordinary ones, with their answers."""
        cancel_set(admin := self.admin, get_object_or_404(admin.project.evaluations, number=number))
        return Response(status=204)
