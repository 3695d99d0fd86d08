from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.models.items import Item
from annotate.models.projects import Project
from models_app.models import Job, ModelVersion


class BootstrapRun(models.Model):
    """A bootstrap that an admin started. Each wait for people ends a job, and starts another."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    # With any changes to its settings.
    recipe = models.TextField()
    seed = models.IntegerField()
    # How many of the pairs that a round is about to add it waits for people to review.
    review_size = models.PositiveIntegerField()
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # The last round that people were asked about, and whether it still waits for them.
    asked_round = models.PositiveIntegerField(default=0)
    waiting = models.BooleanField(default=False)
    awaited = models.ManyToManyField(Item, related_name="+")

    # A report for each round, and its examples by set and outcome.
    rounds = models.JSONField(default=list)
    examples = models.JSONField(default=list)
    # A `problems.note` that says why it ended.
    stopped = models.JSONField(null=True)
    version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("project", "number", name="one_run_a_number")]

    def __str__(self) -> str:
        return _("Bootstrap %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.project_id, self.pk])

    @property
    def unfinished(self) -> bool:
        return self.waiting or bool(self.job and self.job.unfinished)

    @property
    def checkpoints(self) -> Path:
        return settings.RIYU_HOME / "checkpoints" / f"run-{self.pk}"

    @property
    def unreviewed(self) -> models.QuerySet[Item]:
        return self.awaited.filter(status=Item.Status.OPEN, evaluation=None)
