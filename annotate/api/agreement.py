"""How far people agree."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Shape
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


class Agreement(Endpoint):
    @extend_schema(operation_id="get_agreement", parameters=[Scope], responses=Figures)
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins. Items that you could still be asked to label are left out."""
        admin, scope = self.admin, self.filters(Scope)["set"]
        if scope not in scopes(admin.project):
            raise Http404
        labels = read_labels(admin, scope)
        return Response(Figures(vars(summary(labels)) | {"couples": annotator_pairs(labels)}).data)
