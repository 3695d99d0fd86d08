from dataclasses import asdict
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.models import Document, Item, Project
from annotate.tasks.causal.database import models as database_models  # noqa: F401
from models_app.causal import pairs
from models_app.causal.likeness import likeness
from models_app.causal.mine import FoundPair
from models_app.causal.phrasing import as_written
from models_app.causal.plain_text import PlainText, plain_sentence
from models_app.causal.searching import searchable
from models_app.models import Job, ModelVersion


class ClausePair(models.Model):
    """Two clauses of one sentence, or of two in a row. The offsets are into the item's document."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="pair")
    project = models.ForeignKey(Project, models.CASCADE, related_name="pairs", db_index=False)
    key = models.CharField(max_length=64)
    # Shared by near-duplicates, of which a project keeps the first.
    likeness = models.CharField(max_length=32, default="")
    family = models.CharField(max_length=10)
    sentence = models.JSONField()
    cause = models.JSONField()
    connective = models.JSONField()
    effect = models.JSONField()
    # For the search of the causality database.
    cause_words = models.TextField(default="")
    effect_words = models.TextField(default="")
    recut_from = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")

    class Meta:
        db_table = "annotate_pair"
        constraints = [models.UniqueConstraint("project", "key", name="one_copy_of_a_pair")]
        indexes = [models.Index(fields=["project", "likeness"])]

    def __str__(self) -> str:
        written = self.written
        return f"{written.cause} → {written.effect}"

    @classmethod
    def at(cls, item: Item, found: FoundPair) -> Self:
        """Not yet saved."""
        clauses = found.pair(item.document.text)
        return cls(
            item=item,
            project=item.project,
            key=clauses.key,
            likeness=likeness(clauses),
            family=clauses.family,
            cause_words=searchable(clauses.cause),
            effect_words=searchable(clauses.effect),
            **asdict(found),
        )

    @property
    def plain_sentence(self) -> PlainText:
        """As cards, exports and the API give it."""
        return plain_sentence(self.item.document.text, *self.sentence)

    @property
    def before(self) -> str:
        return self.wording([self.sentence[0], self.connective[0]])

    @property
    def after(self) -> str:
        return self.wording([self.connective[1], self.sentence[1]])

    @property
    def clauses(self) -> pairs.Pair:
        parts = self.cause, self.connective, self.effect
        return pairs.Pair(*map(self.plain_sentence.wording, parts))

    @property
    def written(self) -> pairs.Pair:
        """For reading only: each clause ends as a sentence of its own would."""
        clauses = self.clauses
        return pairs.Pair(as_written(clauses.cause), clauses.connective, as_written(clauses.effect))

    def shown_in(self, project: Project) -> dict[str, str]:
        """What a labeller may see. Under common sense, the connective would sway them."""
        clauses = self.written
        shown = {"cause": clauses.cause, "effect": clauses.effect}
        if project.meaning == Project.Meaning.STATED:
            shown |= {"before": self.before, "connective": clauses.connective, "after": self.after}
        return shown

    def wording(self, span: list[int]) -> str:
        return self.plain_sentence.wording(span)


class StoredMining(models.Model):
    """What a bootstrap found in a document, so that the next one mines only new text."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="+")
    # Names the miner and the recipe's settings. A row under another key is of no use.
    key = models.CharField(max_length=32)
    content = models.JSONField()

    def __str__(self) -> str:
        return f"mining of document {self.pk}"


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
