from django.db import models

from annotate.models.items import Item
from models_app.models import Job


class ImportChange(models.Model):
    """What undoing an import must take back, where no row's `imported_by` shows it."""

    class Kind(models.TextChoices):
        # To a document that another import brought.
        PAIR_ADDED = "pair_added"
        GIST_ADDED = "gist_added"
        SUPERSEDED = "superseded"

    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="import_changes")
    kind = models.CharField(max_length=10, choices=Kind)
    # The item's, before the change.
    status = models.CharField(max_length=10)
    confirmed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.item}"

    @classmethod
    def note(cls, job: Job, item: Item, kind: Kind) -> None:
        """`item` is as it was before the change."""
        cls.objects.create(
            job=job, item=item, kind=kind, status=item.status, confirmed_at=item.confirmed_at
        )
