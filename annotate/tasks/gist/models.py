from typing import Any

from django.db import models
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.models import Decision, Event, Item, Project
from annotate.tasks.gist.labels import GistLabel
from models_app.gist.reflow import clean, gist_text
from models_app.gist.text.margins import blank_margins
from models_app.gist.text.paragraphs import split_paragraphs
from models_app.models import ModelVersion
from models_app.spans import Span, chosen, merge


class Judgment(models.Model):
    class CaseType(models.TextChoices):
        CRIMINAL = "criminal", _("Criminal")
        CIVIL = "civil", _("Civil")
        ADMINISTRATIVE = "administrative", _("Administrative")
        DISCIPLINARY = "disciplinary", _("Disciplinary")
        CONSTITUTIONAL = "constitutional", _("Constitutional")

    class Level(models.TextChoices):
        DISTRICT = "district", _("District court")
        HIGH = "high", _("High court")
        SUPREME = "supreme", _("Supreme court")
        CONSTITUTIONAL = "constitutional", _("Constitutional court")

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="judgment")
    revises = models.ForeignKey("self", models.SET_NULL, null=True, related_name="revisions")
    wording_digest = models.CharField(max_length=32, db_index=True)
    court = models.TextField(blank=True, db_index=True)
    level = models.CharField(max_length=15, choices=Level, blank=True)
    case_type = models.CharField(max_length=15, choices=CaseType, blank=True)
    number = models.TextField(blank=True, db_index=True)
    date = models.DateField(null=True)
    title = models.TextField(blank=True)
    citation = models.TextField()
    official_gist = models.TextField(blank=True)

    # The sentences as split at import: the units of confirmation and agreement.
    sentences = models.JSONField(default=list)
    # For each sentence, the model's `[start, end, score, members for, members, reasons]`.
    # It proposes those from the threshold up.
    scores = models.JSONField(default=list)
    threshold = models.FloatField(default=0.5)
    disagreement = models.FloatField(default=0)
    # Generated from the proposal, where the project asks for that.
    draft = models.TextField(blank=True)
    # The confirmed or official gist, and the sentences that people still differ on.
    spans = models.JSONField(default=list)
    unsettled = models.JSONField(default=list)
    # The answer or settlement whose wording was confirmed, if the gist has one of its own.
    worded_by = models.ForeignKey(Decision, models.SET_NULL, null=True, related_name="+")
    # The whole gist, as a decision's `details` hold it. Read it with `published_gist`.
    published = models.JSONField(default=dict)

    class Meta:
        # So that filtering a search reads no row: each holds all its sentences' scores.
        indexes = [models.Index(fields=["item", "case_type", "court", "date"], name="listing")]

    def __str__(self) -> str:
        return self.citation

    def get_absolute_url(self) -> str:
        return reverse("judgment", args=[self.item.project_id, self.pk])

    @property
    def text(self) -> str:
        return self.item.document.text

    @property
    def category(self) -> str:
        return f"{self.level}/{self.case_type}"

    @property
    def proposed_spans(self) -> list[Span]:
        return merge(self.text, [row for row in self.scores if row[2] >= self.threshold])

    @property
    def final_wording(self) -> Decision | None:
        return self.worded_by if self.item.label == GistLabel.GIST else None

    @property
    def gist(self) -> str:
        """The confirmed or official gist, as it reads with no name masked."""
        if self.published:
            return self.published["gist"]["text"]
        item = self.item
        # A revision takes the status from an official gist, and leaves the label.
        was_official = (
            self.official_gist and item.label and not (item.answers or item.settlement_id)
        )
        if item.status == Item.Status.OFFICIAL or was_official:
            official = self.official_gist
            paragraphs = split_paragraphs(official, 0, len(official))
            return "\n".join(clean(official, *paragraph) for paragraph in paragraphs)
        edited = self.final_wording
        return edited.wording if edited else gist_text(self.text, self.spans)

    def marks(self, spans: list[Span]) -> list[bool]:
        """Whether the spans choose each sentence."""
        return chosen(blank_margins(self.text), self.sentences, spans)


class GistTerm(models.Model):
    """A keyword or an article of a published gist, to browse by. It can always be made again."""

    class Category(models.TextChoices):
        KEYWORD = "keyword"
        STATUTE = "statute"

    judgment = models.ForeignKey(Judgment, models.CASCADE, related_name="terms")
    category = models.CharField(max_length=7, choices=Category)
    law = models.TextField(blank=True)
    value = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["category", "value"], name="browsing")]

    def __str__(self) -> str:
        return self.value


class SearchEntry(models.Model):
    """A judgment's text, or its gist, as it is searched. It can always be made again.

    A migration indexes `words` by pairs of characters, since Chinese has no spaces. On SQLite,
    a migration that alters this table must make its triggers again.
    """

    # Twice the judgment's key, and one more for its gist: the index gives judgments with no join.
    id = models.BigIntegerField(primary_key=True)
    judgment = models.ForeignKey(Judgment, models.CASCADE, related_name="+")
    words = models.TextField()

    def __str__(self) -> str:
        return f"search entry {self.pk}"


class Erasure(models.Model):
    """What is left of an erased judgment: its citation, and what derives from it."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="erasures")
    citation = models.TextField()
    imported_at = models.DateTimeField()
    at = models.DateTimeField(default=timezone.now)
    versions = models.ManyToManyField(ModelVersion, related_name="+")
    # For each worker to delete from its machine's cache. Null once they have had time to.
    cache_keys = models.JSONField(null=True)
    # How an import knows the judgment again: digests of whole texts, and `CaseKey`s.
    wording_digests = models.JSONField(default=list)
    cases = models.JSONField(default=list)
    # From then on, it can be imported again.
    lifted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.citation

    def get_absolute_url(self) -> str:
        return reverse("erasure", args=[self.project_id, self.pk])

    @property
    def copies(self) -> models.QuerySet[Event]:
        """The backups and downloads that were made while the judgment was here."""
        downloads = models.Q(category=Event.Category.EXPORT, project=self.project_id)
        made = Event.objects.filter(downloads | models.Q(category=Event.Category.BACKUP))
        # An export that nobody fetched is deleted with the judgment.
        made = made.exclude(note__template="Made the export %(name)s.")
        return made.filter(at__range=(self.imported_at, self.at)).order_by("at")


def bigrams(words: str) -> str:
    return " ".join(map(str.__add__, words, words[1:])) or words


@receiver(connection_created)
def _teach_sqlite(connection: Any, **signal: Any) -> None:
    """Deleting an entry repeats what indexing it gave, so this function must never change."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "riyu_grams",
            1,
            lambda words: f"{bigrams(words)} {' '.join(sorted(set(words)))}",
            deterministic=True,
        )
