"""What models need for a while. None of it goes into a backup."""

from django.db import models
from django.db.models.functions import Now

from annotate.models.items import Item
from annotate.models.projects import Project
from models_app.models import ModelVersion


class StoredFeatures(models.Model):
    """Of a recent label, so that a quick update reads and scores only the new ones."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"features of item {self.pk}"


class PendingPrediction(models.Model):
    """Text that was sent in, for a worker with the version's encoder. The request deletes it."""

    version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    given = models.JSONField()
    asked_at = models.DateTimeField(db_default=Now())
    is_taken = models.BooleanField(default=False)
    # Once it is answered, this holds an "answer", or a "problem" with its note.
    reply = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"prediction {self.pk}"
