"""What undoing an import must do for a task, beyond removing its texts, items and labels."""

from typing import Any

from django.db.models import F, QuerySet

from annotate.actions.versions.request_training import request_training
from annotate.models import Item, Project
from models_app.models import Job


class Undoing:
    """Whatever changes rows is called with the project locked."""

    documents_a_batch = 200
    # Whether a text holds several items, which the preview and the job then count too.
    counts_items = False

    def revisions(self) -> QuerySet[Any]:
        """Items that revise another, whose keys they carry as `earlier` and `earlier_document`."""
        return Item.objects.none().annotate(earlier=F("pk"), earlier_document=F("document"))

    def has_official_label(self, item: Item) -> bool:
        return False

    def remove_official_label(self, item: Item) -> None:
        """For an item on which the import noted `ImportChange.Change.GIST_ADDED`."""

    def refill_queue(self, project: Project, later_imports: QuerySet[Job]) -> None:
        """Called once everything has been removed."""

    def retrain(self, project: Project) -> None:
        """Called if a model may have learnt from what was removed."""
        request_training(project)
