from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from models_app import stored, version_files
from models_app.core.cards import Card


class Lineage(models.Model):
    """The successive model versions of one project, and the jobs that serve it."""

    kind = models.CharField(max_length=10)
    # Which of its kind's starters suits the project. Empty for the usual one.
    starter_name = models.CharField(max_length=30, blank=True)
    in_use = models.ForeignKey("ModelVersion", models.SET_NULL, null=True, related_name="+")
    # An admin put that version in use, so only one that is shown to be no worse replaces it.
    chosen_by_hand = models.BooleanField(default=False)
    # No new version replaces it.
    pinned = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def active(self) -> "ModelVersion":
        """Read afresh, since a job outlasts a promotion."""
        return self.versions.get(lineage__in_use=F("pk"))

    @property
    def starter(self) -> "ModelVersion":
        """What trainings build on: the starter that the version in use is, or comes from."""
        return self.versions.get(number=self.active.starter_number)

    def lock(self) -> None:
        """Take turns until the transaction ends. Any lock on the project comes first."""
        self.refresh_from_db(from_queryset=Lineage.objects.select_for_update(no_key=True))


class ModelVersion(models.Model):
    """Its files, recipe and scores never change. Number 0 is a copy of the project's starter."""

    lineage = models.ForeignKey(Lineage, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    folder = models.CharField(max_length=100)
    recipe = models.CharField(max_length=50)
    seed = models.IntegerField()
    fingerprint = models.CharField(max_length=64)
    scores = models.JSONField()
    details = models.JSONField()
    # The pretrained models, by hub id or folder, without which it cannot score.
    encoders = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    # Notes on how it compared with the version in use when it was made, and what followed.
    verdict = models.JSONField(default=list)
    # Where a roll-back from it leads.
    replaced = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Its files are gone. The row stays, since decisions name it.
    pruned = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("lineage", "number", name="one_version_a_number")]

    def __str__(self) -> str:
        if self.number == 0:
            return _("Starter")
        name = _("Version %(number)d (starter)") if self.is_starter else _("Version %(number)d")
        return name % {"number": self.number}

    @property
    def is_starter(self) -> bool:
        """The one that the project began with, or that of a later release."""
        return self.number == 0 or "is_starter" in self.details

    @property
    def starter_number(self) -> int:
        return self.number if self.is_starter else self.details.get("starter_number", 0)

    @property
    def uploaded_as(self) -> str:
        """The name of its file, if it was uploaded and not trained here."""
        return self.details.get("uploaded", "")

    @property
    def bootstrap_number(self) -> int | None:
        """Of the run that made it, or made the version that it builds on."""
        return self.details.get("run")

    @property
    def is_quick_update(self) -> bool:
        return "builds_on" in self.details

    @property
    def base_number(self) -> int:
        """Of the version that a quick update corrects. Any other version is its own base."""
        return self.details.get("builds_on", self.number)

    @property
    def stored_as(self) -> str:
        return f"models/{self.folder}"

    @property
    def path(self) -> Path:
        return version_files.local_folder(self)

    @property
    def card(self) -> Card:
        """With what `details` leaves out, and without fetching the weights."""
        return version_files.stored_card(self)


class JobQueue(models.TextChoices):
    IMPORT = "import", gettext_lazy("Imports and exports")
    SCORE = "score", gettext_lazy("Scoring")
    TRAIN = "train", gettext_lazy("Training")


def heard_of_lately(leases: float = 1) -> models.Q:
    """By the database's one clock. A time far ahead of it is from before it was set back."""
    span = timedelta(seconds=leases * settings.LEASE_SECONDS)
    return models.Q(alive_at__range=(Now() - span, Now() + span))


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(heard_of_lately())


class Worker(models.Model):
    """A worker process, for the status page. One that stops cleanly removes its row."""

    name = models.CharField(max_length=300, unique=True)
    queues = models.JSONField()
    device = models.TextField(blank=True)
    # Of the encoders that versions need, those that its machine has.
    encoders = models.JSONField(default=list)
    started_at = models.DateTimeField(default=timezone.now)
    alive_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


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
        HELP_IMPORT = "help_import", gettext_lazy("Prepare part of an import")
        UNDO_IMPORT = "undo_import", gettext_lazy("Undo an import")
        ERASE_WITHDRAWN = "erase_withdrawn", gettext_lazy("Erase withdrawn judgments")
        ADD_SAMPLES = "add_samples", gettext_lazy("Add the sample answers")
        IMPORT_MODEL = "import_model", gettext_lazy("Check an uploaded model")
        ADD_STARTER = "add_starter", gettext_lazy("Add the new starter")
        EXPORT = "export", gettext_lazy("Export")
        MINE = "mine", gettext_lazy("Mine more connectives")
        FILE_EVENTS = "file_events", gettext_lazy("File pairs under events")
        BOOTSTRAP = "bootstrap", gettext_lazy("Bootstrap a model")
        TRAIN = "train", gettext_lazy("Train a model")
        UPDATE = "update", gettext_lazy("Quick update")
        PROPOSE = "propose", gettext_lazy("Refresh proposals")
        HELP_PROPOSE = "help_propose", gettext_lazy("Refresh part of the proposals")
        READ_PRECEDENT = "read_precedent", gettext_lazy("Read and link citations")
        DRAFT = "draft", gettext_lazy("Generate drafts")
        EVALUATE = "evaluate", gettext_lazy("Score versions on the evaluation set")

    UNFINISHED = (Status.QUEUED, Status.RUNNING)
    IMPORTS = (Task.IMPORT_JUDGMENTS, Task.IMPORT_CORPUS)
    # These share another job's work, so they run beside it.
    HELPING = (Task.HELP_IMPORT, Task.HELP_PROPOSE)
    QUEUE_TASKS = {
        JobQueue.IMPORT: (
            *IMPORTS,
            Task.HELP_IMPORT,
            Task.UNDO_IMPORT,
            Task.ERASE_WITHDRAWN,
            Task.ADD_SAMPLES,
            Task.MINE,
            Task.FILE_EVENTS,
            Task.EXPORT,
        ),
        JobQueue.SCORE: (
            *(Task.UPDATE, Task.PROPOSE, Task.HELP_PROPOSE),
            *(Task.EVALUATE, Task.IMPORT_MODEL, Task.ADD_STARTER, Task.READ_PRECEDENT),
        ),
        JobQueue.TRAIN: (Task.TRAIN, Task.BOOTSTRAP, Task.DRAFT),
    }
    LEARNING = (*QUEUE_TASKS[JobQueue.TRAIN], Task.UPDATE)
    # A worker has a thread for each lane. Quick updates have their own, and so wait for nothing.
    LANE_TASKS: dict[str, tuple[Task, ...]] = {
        JobQueue.IMPORT: QUEUE_TASKS[JobQueue.IMPORT],
        JobQueue.TRAIN: QUEUE_TASKS[JobQueue.TRAIN],
        JobQueue.SCORE: QUEUE_TASKS[JobQueue.SCORE][1:],
        Task.UPDATE: (Task.UPDATE,),
    }

    lineage = models.ForeignKey(Lineage, models.CASCADE, related_name="jobs")
    task = models.CharField(max_length=30, choices=Task)
    arguments = models.JSONField(default=dict)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    cancel_requested = models.BooleanField(default=False)
    attempts = models.PositiveIntegerField(default=0)
    # New with each attempt. Only its holder may report on the job or finish it.
    lease = models.UUIDField(null=True)
    worker = models.CharField(max_length=300, blank=True)
    # The furthest that a lost attempt got, and how many in a row were lost about there.
    furthest = models.FloatField(default=0)
    deaths = models.PositiveIntegerField(default=0)
    # Saved with each batch that the job stores, for the next attempt to go on from.
    resume_point = models.JSONField(default=dict)
    # Lists of `problems.note`: what was done, and what could not be.
    results = models.JSONField(default=list)
    problems = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    alive_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_task_display()

    @property
    def unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    @property
    def can_be_undone(self) -> bool:
        """An import that saved no position stored nothing, or kept no record of what it did."""
        return self.task in self.IMPORTS and not self.unfinished and "position" in self.resume_point

    @property
    def queue(self) -> JobQueue:
        return next(queue for queue, tasks in self.QUEUE_TASKS.items() if self.task in tasks)

    @property
    def lane(self) -> str:
        return str(self.task if self.task == self.Task.UPDATE else self.queue)

    @property
    def encoders(self) -> list[str]:
        """Those that a worker must have to take it."""
        if self.task in (self.Task.UPDATE, self.Task.PROPOSE, self.Task.HELP_PROPOSE):
            in_use = ModelVersion.objects.filter(lineage=self.lineage_id, lineage__in_use=F("pk"))
            return in_use.values_list("encoders", flat=True).first() or []
        return self.arguments.get("encoders", [])

    @property
    def stored_as(self) -> str | None:
        """Where the job's input files wait, if it has any. Removed when the job ends."""
        return f"uploads/{self.arguments['uploads']}" if "uploads" in self.arguments else None

    @property
    def uploads(self) -> Path:
        assert self.stored_as
        return stored.local_folder(self.stored_as)

    @property
    def checkpoints(self) -> Path:
        """Lets an interrupted job resume on this machine. Removed when the job ends."""
        return settings.RIYU_HOME / "checkpoints" / str(self.pk)

    @property
    def time_left(self) -> timedelta | None:
        if self.status != self.Status.RUNNING or not self.started_at or self.progress < 0.03:
            return None
        spent = timezone.now() - self.started_at
        # A resumed job did not do all of its progress in this attempt.
        done = self.progress - (self.resume_point.get("resumed_at") or 0)
        if spent < timedelta(0) or done < 0.01:
            return None
        return spent * (1 - self.progress) / done
