"""The queue, and decisions."""

from dataclasses import asdict
from typing import Any
from uuid import uuid4

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.decisions.decide_item import (
    PAIR_LABELS,
    label_pair,
    skip_item,
    undo_decision,
    withdraw_answer,
)
from annotate.actions.decisions.submit_decision import MOST_REPLACED, Submission
from annotate.actions.queue.claim_items import (
    claim_next_items,
    next_release,
    reopen_skipped,
    revisit_skipped,
    skipped_reviews,
)
from annotate.api.endpoint import Endpoint, Key, Shape, Spans
from annotate.api.items import About, about
from annotate.models import Decision, Item, Project, Review
from annotate.models.decisions import MAX_COMMENT_LENGTH, MAX_WORDING_LENGTH, MOST_SECONDS
from annotate.reports.progress import progress_of
from annotate.tasks.causal.cards import pair_wording
from annotate.tasks.causal.recut_pair import recut_pair
from annotate.tasks.gist.approve_gist import MAX_SPANS, approve_gist


class QueueRequest(Shape):
    count = serializers.IntegerField(min_value=1, max_value=20, default=1)
    skipped_too = serializers.BooleanField(default=False)
    item = Key(required=False, help_text="One of `skipped_items`, to come first.")


class ClaimedItem(About):
    review = serializers.IntegerField()
    revision = serializers.IntegerField()
    item = serializers.IntegerField()
    text = serializers.CharField(required=False)
    sentences = Spans(required=False)
    proposed_spans = Spans(required=False, help_text="Left out where it is labelled blind.")
    probability = serializers.FloatField(required=False, help_text="The same.")


class QueueResponse(Shape):
    seats = ClaimedItem(many=True)
    done = serializers.IntegerField()
    left = serializers.IntegerField()
    skipped = serializers.IntegerField()
    skipped_items = serializers.ListField(child=Key(), help_text="The latest first.")
    look_again_at = serializers.DateTimeField(
        allow_null=True, help_text="Set when all that is left is held by other people."
    )


class NewDecision(Shape):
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
        ["answer", "recut", "skip", "undo", "withdraw"],
        default="answer",
        help_text="`undo` restores your previous answer, if any. `withdraw` leaves none.",
    )
    label = serializers.ChoiceField([one.value for one in PAIR_LABELS], required=False)  # type: ignore[assignment]
    spans = Spans(required=False, max_length=MAX_SPANS, help_text="A gist. Empty: it has none.")
    cause = serializers.ListField(
        child=Key(), required=False, help_text="With `recut`: a start and an end in `sentence`."
    )
    effect = serializers.ListField(child=Key(), required=False, help_text="The same.")
    wording = serializers.CharField(default="", allow_blank=True, max_length=MAX_WORDING_LENGTH)
    checked = serializers.BooleanField(default=False, help_text="Overrides the fact check.")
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
            *("key", "item", "action", "label", "spans", "wording"),
            *("comment", "unsure", "seconds", "created_at"),
        ]


class DecisionFilters(Shape):
    item = Key(required=False)
    action = serializers.ChoiceField(Decision.Action.choices, required=False)


def card(project: Project, item: Item) -> dict[str, Any]:
    """What a person decides on, and no more."""
    if project.is_gist:
        judgment = item.judgment
        return about(judgment) | {"text": judgment.text, "sentences": judgment.sentences}
    shown = pair_wording(project, item.pair)
    return shown | ({"sentence": item.pair.wording(item.pair.sentence)} if "after" in shown else {})


def _seat(project: Project, review: Review) -> dict[str, Any]:
    item = review.item
    seat = {"review": review.pk, "revision": review.revision, "item": item.pk} | card(project, item)
    if item.shows_proposal and project.is_gist:
        seat["proposed_spans"] = item.judgment.proposed_spans
    elif item.shows_proposal:
        seat["probability"] = item.probability
    return seat


class Queue(Endpoint):
    @extend_schema(operation_id="take_seats", request=QueueRequest, responses=QueueResponse)
    def post(self, request: Request, **keys: Any) -> Response:
        """Your next items. You get the same ones again until you decide, or the claim runs out."""
        member, wish = self.member, self.sent(QueueRequest)
        if wish["skipped_too"]:
            revisit_skipped(member)
        if "item" in wish:
            reopen_skipped(member, wish["item"])
        seats = [
            _seat(member.project, review) for review in claim_next_items(member, wish["count"])
        ]
        release = None if seats else next_release(member)
        hand = asdict(progress_of(member)) | {"seats": seats, "look_again_at": release}
        hand["skipped_items"] = skipped_reviews(member).values_list("item", flat=True)
        return Response(QueueResponse(hand).data)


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
        seat = get_object_or_404(member.reviews, pk=sent.pop("review"))
        action, label, spans = sent.pop("action"), sent.pop("label", ""), sent.pop("spans", None)
        cause, effect = sent.pop("cause", None), sent.pop("effect", None)
        submission = Submission(seat.pk, **sent)
        if action == "recut":
            review = recut_pair(member, submission, cause, effect)
        elif action != "answer":
            act = {"skip": skip_item, "undo": undo_decision, "withdraw": withdraw_answer}[action]
            review = act(member, submission)
        elif member.project.is_gist:
            review = approve_gist(member, submission, spans)
        else:
            review = label_pair(member, submission, label)
        return Response(Decided(review).data, 201)
