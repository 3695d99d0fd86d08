"""A project's items, as its task lists them."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, ExtendedShape
from annotate.blindness import note_statuses_shown
from annotate.models import Item, Membership
from annotate.tasks.base.registry import label_choices


class ItemFilters(ExtendedShape):
    task_fields = ("filter_fields",)

    status = serializers.ChoiceField([one.value for one in Item.LISTED], required=False)


class ItemRow(ExtendedShape):
    """An item has only its own task's fields."""

    task_fields: tuple[str, ...] = ("item_fields",)

    id = serializers.IntegerField()
    source = serializers.CharField(help_text="The id that its text was imported with.")  # type: ignore[assignment]
    status = serializers.ChoiceField(Item.Status.choices)
    label = serializers.ChoiceField(label_choices(), required=False, help_text="Once confirmed.")  # type: ignore[assignment]
    probability = serializers.FloatField(required=False, help_text="The model's, for a pair.")


class ItemDetail(ItemRow):
    task_fields = ("item_fields", "detail_fields")

    text = serializers.CharField(required=False)


def _describe_rows(member: Membership, rows: list[Any]) -> list[dict[str, Any]]:
    items = [row if isinstance(row, Item) else row.item for row in rows]
    note_statuses_shown(member, items)
    return [
        {"id": item.pk, "source": item.document.external_id, "status": item.status}
        | member.project.task.api.describe_row(row)
        for item, row in zip(items, rows, strict=True)
    ]


class Items(Endpoint):
    @extend_schema(
        operation_id="list_items", parameters=[ItemFilters], responses=ItemRow(many=True)
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """Pairs that are kept for evaluation, or still to be labelled blind, are not listed."""
        member = self.member
        rows = member.project.task.api.list_rows(member, self.filters(ItemFilters))
        return self.page(ItemRow, rows, lambda page: _describe_rows(member, page))


class OneItem(Endpoint):
    @extend_schema(operation_id="get_item", responses=ItemDetail)
    def get(self, request: Request, item_id: int, **keys: Any) -> Response:
        """A judgment comes with its text, and with its gist once that is confirmed."""
        api = (member := self.member).project.task.api
        row = get_object_or_404(api.list_rows(member, {}), pk=item_id)
        [described] = _describe_rows(member, [row])
        return Response(ItemDetail(described | api.describe_in_full(member, row)).data)
