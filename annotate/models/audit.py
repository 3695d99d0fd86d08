from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.models.projects import Project
from models_app.models import ModelVersion
from models_app.problems import spell_out


class Event(models.Model):
    """A line of the audit log. Only ever appended."""

    class Category(models.TextChoices):
        IMPORT = "import", _("Import")
        EXPORT = "export", _("Export")
        PEOPLE = "people", _("People")
        EVALUATION = "evaluation", _("Evaluation")
        MODEL = "model", _("Model")
        ERASURE = "erasure", _("Erasure")
        BACKUP = "backup", _("Backup")

    # Null for what concerns the whole site.
    project = models.ForeignKey(Project, models.PROTECT, null=True, related_name="events")
    # Null for the trainer, and for the operator at the server's command line.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    category = models.CharField(max_length=10, choices=Category, db_column="kind")
    note = models.JSONField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return spell_out(self.note)

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("The audit log never changes. Append to it.")
        super().save(**options)

    @property
    def erasure_id(self) -> int | None:
        return self.note["values"].get("erasure")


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
