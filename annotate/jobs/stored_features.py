"""The features of recent labels, which are worked out once and deleted with their items."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from annotate.models import Item, Project
from annotate.models.predictions import StoredFeatures
from annotate.tasks.base.training import ConfirmedLabels
from models_app.progress import Progress
from models_app.updates.features import ItemFeatures, LabelledFeatures


@dataclass(frozen=True)
class FeatureStore:
    project: Project
    labels: ConfirmedLabels
    base: Any
    # Names the base, and the features' meaning and form. Rows under another key are of no use.
    key: str

    def read(
        self, names: Sequence[str], progress: Progress, *, keep: bool = False
    ) -> list[LabelledFeatures]:
        """With `keep`, those that had to be worked out are stored."""
        training, labelled = self.project.task.training, []
        fresh: dict[int, ItemFeatures] = {}
        assert training.updater
        for items in training.labelled_items(self.labels, names):
            keys = [item.pk for item in items.values()]
            rows = StoredFeatures.objects.filter(pk__in=keys, key=self.key)
            found = {row.pk: ItemFeatures.from_bytes(bytes(row.content)) for row in rows}
            missing = [item for item in items.values() if item.pk not in found]
            inputs = list(map(training.model_input, missing))
            worked_out = training.updater.features(self.base, inputs, progress)
            new = {item.pk: one for item, one in zip(missing, worked_out, strict=True) if one}
            found, fresh = found | new, fresh | new
            labelled += [
                training.labelled_features(name, found[item.pk], item)
                for name, item in items.items()
                if item.pk in found
            ]
        if keep:
            self._store({key: features.to_bytes() for key, features in fresh.items()})
        return labelled

    def delete_all_but(self, names: Sequence[str]) -> None:
        wanted = [self.labels[name].item_id for name in names]
        StoredFeatures.objects.filter(project=self.project).exclude(pk__in=wanted).delete()

    @transaction.atomic
    def _store(self, contents: dict[int, bytes]) -> None:
        self.project.lock()
        StoredFeatures.objects.filter(project=self.project).exclude(key=self.key).delete()
        StoredFeatures.objects.bulk_create(
            (
                StoredFeatures(pk=key, project=self.project, key=self.key, content=contents[key])
                for key in Item.objects.filter(pk__in=contents).values_list("pk", flat=True)
            ),
            ignore_conflicts=True,
        )
