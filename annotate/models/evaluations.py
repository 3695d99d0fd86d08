from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.models.projects import Project
from models_app.models import Job, ModelVersion

FEWEST_LABELLERS = 2


class EvaluationSet(models.Model):
    """Items that are labelled blind and never train. Frozen once every one is settled."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="evaluations")
    number = models.PositiveIntegerField()
    seed = models.BigIntegerField()
    size = models.PositiveIntegerField()
    # Items wanted of each group, such as a connective. Empty for a task without groups.
    mix = models.JSONField(default=dict)
    labels_required = models.PositiveSmallIntegerField()
    drawn_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    frozen_at = models.DateTimeField(null=True)
    cancelled_at = models.DateTimeField(null=True)
    # Who is asked for the answers still missing. Those by people who have left still count.
    labellers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # Set if it came in a file, and was not drawn here.
    imported_by = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("project", "number", name="one_set_a_number")]

    def __str__(self) -> str:
        return _("Evaluation set %(number)d") % {"number": self.number}


class EvaluationScore(models.Model):
    evaluation = models.ForeignKey(EvaluationSet, models.CASCADE, related_name="scores")
    # Null for the baseline that always gives the commoner answer.
    version = models.ForeignKey(ModelVersion, models.CASCADE, null=True, related_name="+")
    scores = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("evaluation", "version", name="one_score_a_version")]

    def __str__(self) -> str:
        return f"{self.version} on {self.evaluation}"
