from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy


class Kind(models.TextChoices):
    GIST = "gist", gettext_lazy("Gists of Taiwanese judgments")
    CAUSAL = "causal", gettext_lazy("Japanese causal pairs")


class Lineage(models.Model):
    """The successive model versions of one project, and the jobs that serve it."""

    kind = models.CharField(max_length=10, choices=Kind)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def active(self) -> "ModelVersion":
        return self.versions.latest("number")


class ModelVersion(models.Model):
    """Immutable. Number 0 is a copy of the starter that the project began with."""

    lineage = models.ForeignKey(Lineage, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    folder = models.CharField(max_length=100)
    recipe = models.CharField(max_length=50)
    seed = models.IntegerField()
    fingerprint = models.CharField(max_length=64)
    scores = models.JSONField()
    details = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("lineage", "number", name="one_version_a_number")]

    def __str__(self) -> str:
        if self.number == 0:
            return _("Starter")
        return _("Version %(number)d") % {"number": self.number}

    @property
    def path(self) -> Path:
        return settings.RIYU_HOME / "models" / self.folder


class Job(models.Model):
    """The row is the truth about a job; the queue's message only says to look at it."""

    class Status(models.TextChoices):
        QUEUED = "queued", gettext_lazy("Waiting")
        RUNNING = "running", gettext_lazy("Running")
        DONE = "done", gettext_lazy("Done")
        FAILED = "failed", gettext_lazy("Failed")
        CANCELLED = "cancelled", gettext_lazy("Cancelled")

    class Task(models.TextChoices):
        IMPORT_JUDGMENTS = "import_judgments", gettext_lazy("Import judgments")
        IMPORT_CORPUS = "import_corpus", gettext_lazy("Import text and mine pairs")
        MINE = "mine", gettext_lazy("Mine more connectives")
        BOOTSTRAP = "bootstrap", gettext_lazy("Bootstrap a model")
        TRAIN = "train", gettext_lazy("Train a model")
        PROPOSE = "propose", gettext_lazy("Refresh proposals")
        DRAFT = "draft", gettext_lazy("Generate drafts")
        EVALUATE = "evaluate", gettext_lazy("Score versions on the evaluation set")

    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    lineage = models.ForeignKey(Lineage, models.CASCADE, related_name="jobs")
    task = models.CharField(max_length=30, choices=Task)
    arguments = models.JSONField(default=dict)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    cancel_requested = models.BooleanField(default=False)
    attempts = models.PositiveIntegerField(default=0)
    # Lists of `problems.note`: what was done, and what could not be.
    results = models.JSONField(default=list)
    problems = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    alive_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_task_display()

    @property
    def unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    @property
    def uploads(self) -> Path:
        """Where the job's input files wait. Removed when the job ends."""
        return settings.RIYU_HOME / "uploads" / self.arguments.get("uploads", f"none-{self.pk}")

    @property
    def checkpoints(self) -> Path:
        """Lets an interrupted job go on where it was. Removed when the job ends."""
        return settings.RIYU_HOME / "checkpoints" / str(self.pk)

    @property
    def time_left(self) -> timedelta | None:
        if self.status != self.Status.RUNNING or not self.started_at or self.progress < 0.03:
            return None
        return (timezone.now() - self.started_at) * (1 - self.progress) / self.progress
