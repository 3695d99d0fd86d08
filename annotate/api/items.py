"""Judgments and pairs, as their lists show them. A proposal for a judgment comes with a seat."""

from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.versions.predict_text import require_no_set_to_label
from annotate.api.endpoint import Endpoint, Shape, Spans
from annotate.blindness import (
    DECIDED,
    items_not_awaiting,
    note_answers_shown,
    note_outcomes_shown,
    note_statuses_shown,
)
from annotate.models import Item, Membership
from annotate.tasks.base.registry import label_choices
from annotate.tasks.causal.database.pairs import matching_pairs
from annotate.tasks.gist.judgment_filter import LISTED, JudgmentFilter
from annotate.tasks.gist.models import Judgment


class JudgmentFilters(Shape):
    status = serializers.ChoiceField([one.value for one in LISTED], required=False)
    words = serializers.CharField(
        required=False, max_length=200, help_text="Words or a statute, such as 刑法第271條."
    )
    within = serializers.ChoiceField(["gists"], required=False, help_text="Search gists only.")
    court = serializers.CharField(required=False, max_length=200)
    case_type = serializers.ChoiceField(Judgment.CaseType.choices, required=False)
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)


class ItemFilters(JudgmentFilters):
    cause = serializers.CharField(default="", max_length=100, help_text="A word in a pair's cause.")
    effect = serializers.CharField(default="", max_length=100, help_text="A word in its effect.")


class About(Shape):
    """A judgment has the fields up to `title`, and a pair those after it."""

    citation = serializers.CharField(required=False)
    court = serializers.CharField(required=False)
    case_type = serializers.CharField(required=False)
    date = serializers.DateField(required=False)
    title = serializers.CharField(required=False)
    cause = serializers.CharField(required=False)
    connective = serializers.CharField(required=False)
    effect = serializers.CharField(required=False)
    sentence = serializers.CharField(required=False)


class ItemRow(About):
    id = serializers.IntegerField()
    source = serializers.CharField(help_text="The id that its text was imported with.")  # type: ignore[assignment]
    status = serializers.ChoiceField(Item.Status.choices)
    label = serializers.ChoiceField(label_choices(), required=False, help_text="Once confirmed.")  # type: ignore[assignment]
    probability = serializers.FloatField(required=False, help_text="The model's, for a pair.")


class ItemDetail(ItemRow):
    text = serializers.CharField(required=False)
    spans = Spans(required=False)
    gist = serializers.CharField(required=False)


def about(judgment: Judgment) -> dict[str, Any]:
    names = "citation", "court", "case_type", "date", "title"
    return {name: getattr(judgment, name) for name in names if getattr(judgment, name) is not None}


def _rows(member: Membership, found: list[Any]) -> list[dict[str, Any]]:
    note_statuses_shown(member, [one.item for one in found])
    return list(map(_row, found))


def _row(found: Any) -> dict[str, Any]:
    item = found.item
    row = {"id": item.pk, "source": item.document.external_id, "status": item.status}
    if isinstance(found, Judgment):
        return row | about(found)
    known = {"label": item.label or None, "probability": found.probability}
    row |= {name: value for name, value in known.items() if value is not None}
    return row | vars(found.clauses) | {"sentence": found.wording(found.sentence)}


def _listed(member: Membership, asked: dict[str, Any]) -> QuerySet[Any]:
    if member.project.is_gist:
        if asked.get("within") or asked.get("status") in DECIDED:
            note_outcomes_shown(member)
        query = QueryDict(mutable=True)
        query.update(asked)
        found = JudgmentFilter(member, query).matches().defer("sentences", "scores")
        return found.select_related("item__document").order_by("pk")
    require_no_set_to_label(member)
    pairs = matching_pairs(member, asked.get("cause", ""), asked.get("effect", ""), "all", None)
    status = {"item__status": asked["status"]} if "status" in asked else {}
    return pairs.filter(**status).order_by("pk")


class Items(Endpoint):
    @extend_schema(
        operation_id="list_items", parameters=[ItemFilters], responses=ItemRow(many=True)
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """Pairs that are kept for evaluation, or still to be labelled blind, are not listed."""
        rows = _listed(self.member, self.filters(ItemFilters))
        return self.page(ItemRow, rows, lambda page: _rows(self.member, page))


class OneItem(Endpoint):
    @extend_schema(operation_id="get_item", responses=ItemDetail)
    def get(self, request: Request, item_id: int, **keys: Any) -> Response:
        """A judgment comes with its text, and with its gist once that is confirmed."""
        found = get_object_or_404(_listed(member := self.member, {}), pk=item_id)
        [row] = _rows(member, [found])
        if isinstance(found, Judgment):
            row["text"] = found.text
            if found.item.label and items_not_awaiting(member).filter(pk=item_id).exists():
                note_answers_shown(member, [found.item])
                row |= {"label": found.item.label, "spans": found.spans, "gist": found.gist}
        return Response(ItemDetail(row).data)
