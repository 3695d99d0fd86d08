"""Agreement, and the evaluation sets that measure it blind."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.evaluation.change_set import cancel_set, change_labellers
from annotate.actions.evaluation.draw_set import (
    DEFAULT_JUDGMENTS,
    DEFAULT_MIX,
    draw_judgments,
    draw_pairs,
)
from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.forms.people import MOST_JUDGMENTS, MOST_OF_A_CONNECTIVE
from annotate.models import EvaluationSet, Membership, User
from annotate.reports.annotator_pairs import annotator_pairs
from annotate.reports.answers import ALL, read_labels, scopes
from annotate.reports.summaries import summary


class Interval(Shape):
    """With 95% bounds. Null where undefined, and `reason` says why."""

    value = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    items = serializers.IntegerField()
    reason = serializers.SerializerMethodField()

    def get_reason(self, estimate: Any) -> str:
        return estimate.reason and _(estimate.reason)


class TwoPeople(Shape):
    first = serializers.CharField()
    second = serializers.CharField()
    observed = Interval()
    kappa = Interval()
    cells = serializers.DictField(child=serializers.IntegerField())


class Figures(Shape):
    items = serializers.IntegerField(help_text="Shared pairs, or sentences.")
    observed = Interval()
    cohen = Interval()
    fleiss = Interval()
    alpha = Interval()
    ac1 = Interval()
    skewed = serializers.BooleanField()
    couples = TwoPeople(many=True)


class Scope(Shape):
    set = serializers.CharField(default=ALL, help_text="all, ordinary, or a set's number.")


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


class Draw(Labellers):
    seed = serializers.IntegerField(min_value=0, max_value=2**31, default=1)
    size = serializers.IntegerField(
        min_value=1, max_value=MOST_JUDGMENTS, default=DEFAULT_JUDGMENTS, help_text="Of judgments."
    )
    mix = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MOST_OF_A_CONNECTIVE),
        default=DEFAULT_MIX,
        help_text="Pairs of から, ので and ため.",
    )


class Agreement(Endpoint):
    @extend_schema(operation_id="get_agreement", parameters=[Scope], responses=Figures)
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins. Items that you could still be asked to label are left out."""
        admin, scope = self.admin, self.filters(Scope)["set"]
        if scope not in scopes(admin.project):
            raise Http404
        labels = read_labels(admin, scope)
        return Response(Figures(vars(summary(labels)) | {"couples": annotator_pairs(labels)}).data)


class EvaluationSets(Endpoint):
    @extend_schema(operation_id="list_evaluation_sets", responses=DrawnSet(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins."""
        return self.page(DrawnSet, self.admin.project.evaluations.all())

    @extend_schema(operation_id="draw_evaluation_set", request=Draw, responses={201: DrawnSet})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. Its items come first in each labeller's queue."""
        admin, sent = self.admin, self.sent(Draw)
        labellers = _members(admin, sent["labellers"])
        if admin.project.is_gist:
            drawn = draw_judgments(admin, labellers, sent["size"], sent["seed"])
        else:
            mix = {family: sent["mix"].get(family, 0) for family in DEFAULT_MIX}
            drawn = draw_pairs(admin, labellers, mix, sent["seed"])
        return Response(DrawnSet(drawn).data, 201)


class OneSet(Endpoint):
    @extend_schema(operation_id="change_labellers", request=Labellers, responses=DrawnSet)
    def patch(self, request: Request, number: int, **keys: Any) -> Response:
        """For admins. Answers already given count, and these people are asked for the rest."""
        evaluation = get_object_or_404((admin := self.admin).project.evaluations, number=number)
        change_labellers(admin, evaluation, _members(admin, self.sent(Labellers)["labellers"]))
        return Response(DrawnSet(evaluation).data)

    @extend_schema(operation_id="cancel_evaluation_set", responses={204: None})
    def delete(self, request: Request, number: int, **keys: Any) -> Response:
        """For admins. The items of an unfinished set become ordinary ones, with their answers."""
        cancel_set(admin := self.admin, get_object_or_404(admin.project.evaluations, number=number))
        return Response(status=204)


def _members(admin: Membership, keys: list[int]) -> list[Membership]:
    members = list(admin.project.memberships.filter(pk__in=keys))
    if len(members) < len(set(keys)):
        raise serializers.ValidationError({"labellers": [_("Choose among the people listed.")]})
    return members
