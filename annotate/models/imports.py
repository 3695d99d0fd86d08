from collections.abc import Iterable

from django.db import models

from annotate.models.items import Item
from models_app.models import Job


class ImportChange(models.Model):
    """What undoing an import must take back, where no row's `imported_by` shows it."""

    class Change(models.TextChoices):
        # To a document that another import brought.
        PAIR_ADDED = "pair_added"
        GIST_ADDED = "gist_added"
        SUPERSEDED = "superseded"
        # Put in an imported evaluation set, or kept from training for its sake.
        HELD_OUT = "held_out"

    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="import_changes")
    change = models.CharField(max_length=10, choices=Change, db_column="kind")
    # The item's and its document's, before the change.
    status = models.CharField(max_length=10)
    confirmed_at = models.DateTimeField(null=True)
    held_out = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.change} {self.item}"

    @classmethod
    def note(cls, job: Job, item: Item, change: Change) -> None:
        """`item` is as it was before the change."""
        cls.objects.create(
            job=job, item=item, change=change, status=item.status, confirmed_at=item.confirmed_at
        )

    @classmethod
    def note_held_out(cls, job: Job, documents: Iterable[int]) -> None:
        """Call this before the documents or their items change. The first note stands."""
        noted = cls.objects.filter(job=job, change=cls.Change.HELD_OUT, item=models.OuterRef("pk"))
        items = Item.objects.filter(~models.Exists(noted), document__in=documents, evaluation=None)
        rows = items.values_list("pk", "status", "confirmed_at", "document__held_out")
        ImportChange.objects.bulk_create(
            ImportChange(
                job=job,
                change=cls.Change.HELD_OUT,
                item_id=key,
                status=status,
                confirmed_at=confirmed_at,
                held_out=held_out,
            )
            for key, status, confirmed_at, held_out in rows
        )


class PreparedBatch(models.Model):
    """What a further worker has worked out for a running import, until the import comes to it."""

    # The lease of the import's attempt, and where in its files the batch ends.
    attempt = models.UUIDField()
    position = models.CharField(max_length=50)
    # JSON. It is empty while a helper is at work on the batch.
    content = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("attempt", "position", name="one_helper_a_batch")]

    def __str__(self) -> str:
        return f"batch up to {self.position}"
