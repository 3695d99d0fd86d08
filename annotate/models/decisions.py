from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from annotate.models.items import Item
from annotate.models.projects import Project
from annotate.tasks.base.registry import label_choices
from models_app.models import Job, ModelVersion
from models_app.spans import Span

MAX_COMMENT_LENGTH = 2000
MAX_WORDING_LENGTH = 20_000
# An item left open over lunch says nothing about pace.
MOST_SECONDS = 3600
# A claim that ends later than this from now was made before the clock was set back.
LONGEST_CLAIM = timedelta(minutes=31)


class Decision(models.Model):
    """Only ever appended: an undo or a change of mind is a new row."""

    class Action(models.TextChoices):
        ANSWER = "answer"
        SKIP = "skip"
        UNDO = "undo"
        WITHDRAW = "withdraw"
        SETTLE = "settle"
        REOPEN = "reopen"

    RESTORABLE = (Action.ANSWER, Action.WITHDRAW)

    # Chosen by the sender, so that a retry is stored once.
    key = models.UUIDField(unique=True, default=uuid4)
    item = models.ForeignKey(Item, models.CASCADE, related_name="decisions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="decisions")
    action = models.CharField(max_length=8, choices=Action)
    label = models.CharField(max_length=10, choices=label_choices, blank=True)
    spans = models.JSONField(default=list)
    # A gist in its author's own words, if they changed any. The spans alone are the label.
    wording = models.TextField(blank=True)
    # Whether the wording began as a generated draft.
    generated = models.BooleanField(default=False)
    # Whatever else the task makes of the answer, such as a gist as it is published.
    details = models.JSONField(default=dict)
    comment = models.TextField(blank=True)
    unsure = models.BooleanField(default=False)
    seconds = models.FloatField(null=True)
    # What undoing this decision restores. On an undo, the decision that it took back.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # With "badly split", the pair as its author says that it should be cut.
    recut_to = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    # The model whose proposal was on screen, if any.
    proposed_by = models.ForeignKey(ModelVersion, models.PROTECT, null=True, related_name="+")
    # The import that brought it from another tool, if any.
    imported_by = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} {self.label}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("A decision never changes. Append a new one.")
        super().save(**options)


def claim_stands(now: datetime) -> models.Q:
    """Assigned, or claimed and not yet expired."""
    return models.Q(assigned=True) | models.Q(
        held_until__gt=now, held_until__lt=now + LONGEST_CLAIM
    )


class ReviewQuerySet(models.QuerySet["Review"]):
    def answered(self) -> "ReviewQuerySet":
        return self.filter(state=Review.State.ANSWERED)

    def holding(self, now: datetime | None = None) -> "ReviewQuerySet":
        """Unanswered reviews that keep a seat."""
        return self.filter(claim_stands(now or timezone.now()), state=Review.State.WAITING)

    def owed(self) -> "ReviewQuerySet":
        """Assigned work that is still to do, skipped for now or not."""
        return self.filter(
            assigned=True,
            state__in=[Review.State.WAITING, Review.State.SKIPPED],
            item__status=Item.Status.OPEN,
        )


class Review(models.Model):
    """One person's seat on one item: first a claim or an assignment, then the standing answer.

    One that is final and still waiting only records that the person saw others' answers.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"
        SKIPPED = "skipped"

    project = models.ForeignKey(Project, models.CASCADE, related_name="reviews", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="reviews", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="reviews")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    assigned = models.BooleanField(default=False)
    held_until = models.DateTimeField(null=True)
    position = models.BigIntegerField(default=0)
    # When the person undid, re-cut or reopened their way to this item. The latest comes first.
    requested_at = models.DateTimeField(null=True)
    # Counts this person's decisions on the item; a tab that sends an older count is stale.
    revision = models.PositiveIntegerField(default=0)
    # Once others' answers were seen or discussed, a change would no longer be independent.
    final = models.BooleanField(default=False)
    # Whether the person was shown others' answers. An imported answer is final without that.
    saw_others = models.BooleanField(default=False)

    # The standing decision, and what statistics need of it without a join.
    decision = models.ForeignKey(Decision, models.SET_NULL, null=True, related_name="+")
    label = models.CharField(max_length=10, choices=label_choices, blank=True)
    seconds = models.FloatField(default=0)
    # Days since 1970, in the site's time zone.
    day = models.PositiveIntegerField(default=0)
    # One pair, or a judgment's sentences; how many differ from the proposal and the outcome.
    units = models.PositiveIntegerField(default=1)
    unlike_model = models.PositiveIntegerField(null=True)
    unlike_outcome = models.PositiveIntegerField(null=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("item", "user", name="one_seat_an_item")]
        indexes = [models.Index(fields=["project", "user", "state", "decision"])]

    def __str__(self) -> str:
        return f"{self.user} on {self.item}"

    @property
    def spans(self) -> list[Span]:
        return [(start, end) for start, end in self.decision.spans] if self.decision else []

    @property
    def is_answered(self) -> bool:
        return self.state == self.State.ANSWERED


class Comparison(models.Model):
    """How far two people's gists of one judgment overlap, worked out when either answers."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="comparisons")
    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Sentences by who chose them. `first` has the lower key.
    both = models.PositiveIntegerField()
    only_first = models.PositiveIntegerField()
    only_second = models.PositiveIntegerField()
    neither = models.PositiveIntegerField()
    span_f1 = models.FloatField()
    rouge1 = models.FloatField()
    rouge2 = models.FloatField()
    rouge_l = models.FloatField()

    def __str__(self) -> str:
        return f"{self.first} and {self.second} on {self.item}"


class Message(models.Model):
    """A turn in the discussion of an item."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="messages")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField(max_length=MAX_COMMENT_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
