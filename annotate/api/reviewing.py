"""The queue, and decisions."""

from dataclasses import asdict
from typing import Any
from uuid import uuid4

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.decisions.submit_decision import (
    ACTIONS_WITHOUT_ANSWER,
    MOST_REPLACED,
    submit_decision,
)
from annotate.actions.queue.claim_items import (
    claim_next_items,
    next_release,
    reopen_skipped,
    revisit_skipped,
    skipped_reviews,
)
from annotate.api.endpoint import Endpoint, ExtendedShape, Key, SentLabel, Shape, Spans
from annotate.models import Decision, Project, Review
from annotate.models.decisions import MAX_COMMENT_LENGTH, MOST_SECONDS
from annotate.reports.progress import progress_of
from annotate.tasks.base.answers import Submission
from annotate.tasks.base.registry import all_tasks


class QueueRequest(Shape):
    count = serializers.IntegerField(min_value=1, max_value=20, default=1)
    skipped_too = serializers.BooleanField(default=False)
    item = Key(required=False, help_text="One of `skipped_items`, to come first.")


class ClaimedItem(ExtendedShape):
    """An item has only its own task's fields."""

    task_fields = ("item_fields", "claimed_fields")

    review = serializers.IntegerField()
    revision = serializers.IntegerField()
    item = serializers.IntegerField()
    text = serializers.CharField(required=False)
    probability = serializers.FloatField(
        required=False, help_text="Left out where it is labelled blind."
    )


class QueueResponse(Shape):
    seats = ClaimedItem(many=True)
    done = serializers.IntegerField()
    left = serializers.IntegerField()
    skipped = serializers.IntegerField()
    skipped_items = serializers.ListField(child=Key(), help_text="The latest first.")
    look_again_at = serializers.DateTimeField(
        allow_null=True, help_text="Set when all that is left is held by other people."
    )


class NewDecision(ExtendedShape):
    task_fields = ("answer_fields", "decision_fields")

    review = Key()
    revision = Key(help_text="As the seat, or your last decision on it, gave it.")
    key = serializers.UUIDField(default=uuid4, help_text="Send your own, and a retry is safe.")
    replaces = serializers.ListField(
        child=serializers.UUIDField(),
        required=False,
        max_length=MOST_REPLACED,
        help_text="The keys of your requests on this seat that got no reply. This one wins.",
    )
    action = serializers.ChoiceField(
        [
            "answer",
            *(name for task in all_tasks() for name in task.answers.own_actions),
            *map(str, ACTIONS_WITHOUT_ANSWER),
        ],
        default="answer",
        help_text="`undo` restores your previous answer, if any. `withdraw` leaves none.",
    )
    label = SentLabel()  # type: ignore[assignment]
    comment = serializers.CharField(default="", allow_blank=True, max_length=MAX_COMMENT_LENGTH)
    unsure = serializers.BooleanField(default=False)
    seconds = serializers.FloatField(default=0, min_value=0, max_value=MOST_SECONDS)


class Decided(Shape):
    review = serializers.IntegerField(source="pk")
    revision = serializers.IntegerField()
    state = serializers.ChoiceField(Review.State.choices)


class PastDecision(serializers.ModelSerializer):
    spans = Spans()

    class Meta:
        model = Decision
        fields = [
            *("key", "item", "action", "label", "spans", "wording", "details"),
            *("comment", "unsure", "seconds", "created_at"),
        ]


class DecisionFilters(Shape):
    item = Key(required=False)
    action = serializers.ChoiceField(Decision.Action.choices, required=False)


def _describe_claim(project: Project, review: Review) -> dict[str, Any]:
    api, item = project.task.api, review.item
    claim = {"review": review.pk, "revision": review.revision, "item": item.pk}
    proposal = api.describe_proposal(project, item) if item.shows_proposal else {}
    return claim | api.describe_for_review(project, item) | proposal


class Queue(Endpoint):
    @extend_schema(operation_id="take_seats", request=QueueRequest, responses=QueueResponse)
    def post(self, request: Request, **keys: Any) -> Response:
        """Your next items. You get the same ones again until you decide, or the claim runs out."""
        member, asked = self.member, self.sent(QueueRequest)
        if asked["skipped_too"]:
            revisit_skipped(member)
        if "item" in asked:
            reopen_skipped(member, asked["item"])
        seats = [
            _describe_claim(member.project, review)
            for review in claim_next_items(member, asked["count"])
        ]
        release = None if seats else next_release(member)
        reply = asdict(progress_of(member)) | {"seats": seats, "look_again_at": release}
        reply["skipped_items"] = skipped_reviews(member).values_list("item", flat=True)
        return Response(QueueResponse(reply).data)


class Decisions(Endpoint):
    @extend_schema(
        operation_id="list_decisions",
        parameters=[DecisionFilters],
        responses=PastDecision(many=True),
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """Your own, the oldest first."""
        member = self.member
        own = member.user.decisions.filter(item__project=member.project)
        return self.page(PastDecision, own.filter(**self.filters(DecisionFilters)).order_by("pk"))

    @extend_schema(operation_id="decide", request=NewDecision, responses={201: Decided})
    def post(self, request: Request, **keys: Any) -> Response:
        """Answer a pair with `label`, and a judgment with `spans`. A stale revision gets 409."""
        member, sent = self.member, self.sent(NewDecision)
        own_fields = {name for task in all_tasks() for name in task.answers.own_fields}
        extras = {name: sent.pop(name) for name in own_fields & sent.keys()}
        review = submit_decision(member, Submission(sent.pop("review"), **sent, extras=extras))
        return Response(Decided(review).data, 201)
