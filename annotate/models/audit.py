from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.models.projects import Project
from models_app.problems import spell_out


class Event(models.Model):
    """A line of the audit log. Only ever appended."""

    class Category(models.TextChoices):
        IMPORT = "import", _("Import")
        EXPORT = "export", _("Export")
        PEOPLE = "people", _("People")
        EVALUATION = "evaluation", _("Evaluation")
        MODEL = "model", _("Model")
        DATABASE = "database", _("Causality database")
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
