from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.models.evaluations import EvaluationSet
from annotate.models.projects import Project
from annotate.tasks.base.registry import label_choices
from models_app.models import Job, ModelVersion


class Document(models.Model):
    """Source text, as given. It never changes: every span is a pair of offsets into it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents", db_index=False)
    external_id = models.TextField(blank=True)
    source = models.TextField(blank=True)
    # When it was written, if its file says: 2024, 2024-03 or 2024-03-05.
    date = models.CharField(max_length=10, blank=True)
    digest = models.CharField(max_length=32)
    # No model bootstraps on it, so its pairs can enter an evaluation set until one is opened.
    held_out = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    imported_by = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("project", "digest", name="one_copy_of_a_text")]
        indexes = [models.Index(fields=["project", "external_id"])]

    def __str__(self) -> str:
        return self.external_id or self.source


class Item(models.Model):
    """What every task's items share: a place in the queue, a proposal, and an outcome."""

    class Status(models.TextChoices):
        OPEN = "open", _("To review")
        CONFIRMED = "confirmed", _("Confirmed")
        DISPUTED = "disputed", _("Disputed")
        OFFICIAL = "official", _("Official gist")
        SUPERSEDED = "superseded", _("Revised since")
        CHECK = "check", _("Check item")
        SET_ASIDE = "set_aside", _("Set aside for evaluation")
        REPLACED = "replaced", _("Replaced as badly split")
        RECUT = "recut", _("Cut differently since")
        DORMANT = "dormant", _("Its connective is switched off")

    # People's answers move an item among these, and never out of the others.
    VOTED = (Status.OPEN, Status.CONFIRMED, Status.DISPUTED)
    # Those by which a list of items can be filtered.
    LISTED = (*VOTED, Status.OFFICIAL, Status.SUPERSEDED)

    project = models.ForeignKey(Project, models.CASCADE, related_name="items", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="items")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    position = models.BigIntegerField(default=0)
    # With the status SET_ASIDE, the item is in the set's reserve.
    evaluation = models.ForeignKey(EvaluationSet, models.PROTECT, null=True, related_name="items")
    # The pair from the reserve that stands in for a replaced one.
    substitute = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # The proposal is fixed from the moment that somebody opens the item.
    opened = models.BooleanField(default=False)
    blind = models.BooleanField(default=False)
    proposed_by = models.ForeignKey(ModelVersion, models.PROTECT, null=True, related_name="+")
    # It has answers from another tool, so it is neither blind nor assisted.
    labelled_elsewhere = models.BooleanField(default=False)
    # It came up for what it would teach, so it is no part of a fair sample.
    picked = models.BooleanField(default=False, db_default=False)
    probability = models.FloatField(null=True)

    # Worked out from the decisions by `actions.outcomes.store_outcome`.
    answers = models.PositiveIntegerField(default=0)
    label = models.CharField(max_length=10, choices=label_choices, blank=True)
    settlement = models.ForeignKey("Decision", models.SET_NULL, null=True, related_name="+")
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "evaluation", "status", "-answers", "position"], name="queue"
            ),
            models.Index(fields=["project", "confirmed_at"]),
        ]

    def __str__(self) -> str:
        return f"item {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("item", args=[self.project_id, self.pk])

    @property
    def labels_required(self) -> int:
        return (self.evaluation or self.project).labels_required

    @property
    def wants_labeller(self) -> bool:
        taken = self.answers + self.reviews.holding().count()
        return self.status == self.Status.OPEN and taken < self.labels_required

    @property
    def shows_proposal(self) -> bool:
        return self.proposed_by_id is not None and not self.blind and self.evaluation_id is None

    @property
    def is_frozen(self) -> bool:
        return bool(self.evaluation and self.evaluation.frozen_at)

    @property
    def proposed_label(self) -> str:
        """For a task that proposes by `probability`, which is that of its first label."""
        if self.probability is None:
            return ""
        first, second = self.project.task.labels.values[:2]
        return first if self.probability >= 0.5 else second
