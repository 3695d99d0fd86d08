"""Everyone's answers, and adjudication."""

from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.decisions.decide_item import PAIR_LABELS
from annotate.actions.disputes import settle_item
from annotate.api.endpoint import Endpoint, Key, Shape, Spans
from annotate.api.items import About
from annotate.api.reviewing import card
from annotate.blindness import require_visible_answers
from annotate.models import Item, Membership
from annotate.models.decisions import MAX_COMMENT_LENGTH, MAX_WORDING_LENGTH
from annotate.tasks.gist.approve_gist import MAX_SPANS
from annotate.views.disputes import LISTS, answer_rows, listed


class GivenAnswer(Shape):
    annotator = serializers.CharField(source="user")
    label = serializers.CharField()  # type: ignore[assignment]
    spans = Spans()
    wording = serializers.CharField(source="decision.wording")
    comment = serializers.CharField(source="decision.comment")
    unsure = serializers.BooleanField(source="decision.unsure")


class Remark(Shape):
    author = serializers.CharField(source="user", read_only=True)
    text = serializers.CharField(max_length=MAX_COMMENT_LENGTH)
    created_at = serializers.DateTimeField(read_only=True)


class Compared(About):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Item.Status.choices)
    text = serializers.CharField(required=False)
    answers = GivenAnswer(many=True)
    label = serializers.CharField(help_text="The outcome; empty until there is one.")  # type: ignore[assignment]
    spans = Spans(required=False)
    messages = Remark(many=True)
    seen = serializers.IntegerField(help_text="Send this back with a settlement.")


class DisputeFilters(Shape):
    show = serializers.ChoiceField(LISTS, default=LISTS[0])


class Settlement(Shape):
    seen = Key(help_text="From the item's answers. If anyone has decided since, you get 409.")
    label = serializers.ChoiceField([one.value for one in PAIR_LABELS], required=False)  # type: ignore[assignment]
    spans = Spans(required=False, max_length=MAX_SPANS)
    wording = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_WORDING_LENGTH,
        help_text="How the gist is to read. Without one, it reads as its spans do.",
    )
    generated = serializers.BooleanField(required=False)
    checked = serializers.BooleanField(
        required=False, help_text="You have seen what the fact check flags in the wording."
    )


def _compared(member: Membership, items: list[Item]) -> list[dict[str, Any]]:
    seen = {item.pk: settle_item.last_decision_id(item) for item in items}
    return [
        card(member.project, item)
        | {"id": item.pk, "status": item.status, "label": item.label, "seen": seen[item.pk]}
        | {"answers": item.given, "messages": item.messages.order_by("pk")}  # type: ignore[attr-defined]
        | ({"spans": item.judgment.spans} if member.project.is_gist else {})
        for item in answer_rows(member, Item.objects.filter(pk__in=seen).order_by("pk"))
    ]


def _item(member: Membership, item_id: int) -> Item:
    return get_object_or_404(member.project.items.exclude(status=Item.Status.CHECK), pk=item_id)


def _answer(member: Membership, item: Item) -> Response:
    require_visible_answers(member, item)
    return Response(Compared(_compared(member, [item])[0]).data)


class Disputes(Endpoint):
    @extend_schema(
        operation_id="list_disputes", parameters=[DisputeFilters], responses=Compared(many=True)
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """Once you have seen others' answers on an item, yours can no longer change."""
        items = listed(member := self.member, self.filters(DisputeFilters)["show"])
        return self.page(Compared, items, partial(_compared, member))


class Answers(Endpoint):
    @extend_schema(operation_id="get_answers", responses=Compared)
    def get(self, request: Request, item_id: int, **keys: Any) -> Response:
        """Refused while you could still be asked to label the item, or its evaluation set."""
        return _answer(member := self.member, _item(member, item_id))


class Settling(Endpoint):
    @extend_schema(operation_id="settle", request=Settlement, responses=Compared)
    def post(self, request: Request, item_id: int, **keys: Any) -> Response:
        """For admins. It changes nobody's answer, and so leaves kappa as it was."""
        item = _item(admin := self.admin, item_id)
        settle_item.settle_item(admin, item, **self.sent(Settlement))
        return Response(Compared(_compared(admin, [item])[0]).data)

    @extend_schema(operation_id="reopen", responses={204: None})
    def delete(self, request: Request, item_id: int, **keys: Any) -> Response:
        """For admins. Withdraws the settlement."""
        settle_item.reopen_settlement(admin := self.admin, _item(admin, item_id))
        return Response(status=204)


class Discussion(Endpoint):
    @extend_schema(operation_id="discuss", request=Remark, responses={201: Remark})
    def post(self, request: Request, item_id: int, **keys: Any) -> Response:
        """Adds to the item's thread."""
        item = _item(member := self.member, item_id)
        return Response(
            Remark(settle_item.post_message(member, item, self.sent(Remark)["text"])).data, 201
        )
