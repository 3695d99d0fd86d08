"""Everyone's answers, and adjudication."""

from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.disputes import settle_item
from annotate.actions.disputes.show_answers import LISTS, find_item, list_disputes, show_answers
from annotate.api.endpoint import Endpoint, ExtendedShape, Key, SentLabel, Shape, Spans
from annotate.blindness import require_visible_answers
from annotate.models import Item, Membership
from annotate.models.decisions import MAX_COMMENT_LENGTH
from annotate.tasks.base.answers import SentAnswer


class GivenAnswer(Shape):
    annotator = serializers.CharField(source="user")
    label = serializers.CharField()  # type: ignore[assignment]
    spans = Spans()
    wording = serializers.CharField(source="decision.wording")
    details = serializers.JSONField(source="decision.details")
    comment = serializers.CharField(source="decision.comment")
    unsure = serializers.BooleanField(source="decision.unsure")


class Remark(Shape):
    author = serializers.CharField(source="user", read_only=True)
    text = serializers.CharField(max_length=MAX_COMMENT_LENGTH)
    created_at = serializers.DateTimeField(read_only=True)


class Compared(ExtendedShape):
    """An item has only its own task's fields."""

    task_fields = ("item_fields", "compared_fields")

    id = serializers.IntegerField()
    status = serializers.ChoiceField(Item.Status.choices)
    text = serializers.CharField(required=False)
    answers = GivenAnswer(many=True)
    label = serializers.CharField(help_text="The outcome; empty until there is one.")  # type: ignore[assignment]
    messages = Remark(many=True)
    seen = serializers.IntegerField(help_text="Send this back with a settlement.")


class DisputeFilters(Shape):
    show = serializers.ChoiceField(LISTS, default=LISTS[0])


class Settlement(ExtendedShape):
    task_fields = ("answer_fields",)

    seen = Key(help_text="From the item's answers. If anyone has decided since, you get 409.")
    label = SentLabel()  # type: ignore[assignment]


def _compared(member: Membership, items: list[Item]) -> list[dict[str, Any]]:
    project = member.project
    seen = {item.pk: settle_item.last_decision_id(item) for item in items}
    return [
        project.task.api.describe_for_review(project, item)
        | project.task.api.describe_outcome(item)
        | {"id": item.pk, "status": item.status, "label": item.label, "seen": seen[item.pk]}
        | {"answers": item.given, "messages": item.messages.order_by("pk")}  # type: ignore[attr-defined]
        for item in show_answers(member, Item.objects.filter(pk__in=seen).order_by("pk"))
    ]


class Disputes(Endpoint):
    @extend_schema(
        operation_id="list_disputes", parameters=[DisputeFilters], responses=Compared(many=True)
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """Once you have seen others' answers on an item, yours can no longer change."""
        items = list_disputes(member := self.member, self.filters(DisputeFilters)["show"])
        return self.page(Compared, items, partial(_compared, member))


class ItemAnswers(Endpoint):
    @extend_schema(operation_id="get_answers", responses=Compared)
    def get(self, request: Request, item_id: int, **keys: Any) -> Response:
        """Refused while you could still be asked to label the item, or its evaluation set."""
        item = find_item(member := self.member, item_id)
        require_visible_answers(member, item)
        return Response(Compared(_compared(member, [item])[0]).data)


class Settling(Endpoint):
    @extend_schema(operation_id="settle", request=Settlement, responses=Compared)
    def post(self, request: Request, item_id: int, **keys: Any) -> Response:
        """For admins. It changes nobody's answer, and so leaves kappa as it was."""
        item = find_item(admin := self.admin, item_id)
        sent = self.sent(Settlement)
        settle_item.settle_item(admin, item, sent.pop("seen"), SentAnswer(**sent))
        return Response(Compared(_compared(admin, [item])[0]).data)

    @extend_schema(operation_id="reopen", responses={204: None})
    def delete(self, request: Request, item_id: int, **keys: Any) -> Response:
        """For admins. Withdraws the settlement."""
        settle_item.reopen_settlement(admin := self.admin, find_item(admin, item_id))
        return Response(status=204)


class Discussion(Endpoint):
    @extend_schema(operation_id="discuss", request=Remark, responses={201: Remark})
    def post(self, request: Request, item_id: int, **keys: Any) -> Response:
        """Adds to the item's thread."""
        item = find_item(member := self.member, item_id)
        return Response(
            Remark(settle_item.post_message(member, item, self.sent(Remark)["text"])).data, 201
        )
