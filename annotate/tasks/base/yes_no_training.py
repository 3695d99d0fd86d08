"""Training for any task whose model gives each item the probability of one label."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score

from annotate.agreement.means import proportion
from annotate.jobs.propose import outdated_items, unopened_items
from annotate.models import Item, Project
from annotate.tasks.base.training import DECIMALS, TrainedModel, Training, VersionComparison
from models_app.digests import fingerprint
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop, note
from models_app.progress import Progress

ITEMS_A_BATCH = 400
# `bulk_update` holds the write lock many times as long, and people's decisions wait for it.
RESCORE = f"UPDATE {Item._meta.db_table} SET probability = %s, proposed_by_id = %s WHERE id = %s"
NO_LABELS = gettext_noop("The proposals stay as they are until labels are confirmed.")


class YesNoTraining(Training):
    """As it stands, the model reads a document's text, and is fitted to (text, yes or no) pairs."""

    # From an item: its label's name, and what `model_input` reads.
    name_field = "document__digest"
    related: tuple[str, ...] = ("document",)
    sample_input: Any = "text"
    comparison_note = gettext_noop(
        "On %(count)d held-out items its Brier score (lower is better) was %(new).3f, against "
        "%(old).3f for the version then in use."
    )

    def model_input(self, item: Item) -> Any:
        return item.document.text

    def label_names(self, project: Project, confirmed_before: datetime | None = None) -> set[str]:
        items = self._trainable_items(project)
        if confirmed_before:
            items = items.filter(confirmed_at__lte=confirmed_before)
        return set(items.values_list(self.name_field, flat=True))

    def train(
        self, run: Run, project: Project, held_out: set[str], progress: Progress
    ) -> TrainedModel | None:
        items = self._trainable_items(project).exclude(**{f"{self.name_field}__in": held_out})
        yes = project.task.reporting.yes_label
        examples = [(self.model_input(item), item.label == yes) for item in items]
        if not examples:
            run.say(NO_LABELS)
            return None
        data = fingerprint(map(str, examples))
        if self.is_unchanged(run, project, data):
            return None
        model = self.model_class.fit(examples, progress=progress, checkpoints=run.job.checkpoints)
        return TrainedModel(model, len(examples), data)

    def compare(
        self, project: Project, names: list[str], new: Path, old: Path, progress: Progress
    ) -> VersionComparison:
        """Unlike AUC, the Brier score notices a model that ranks well and proposes wrongly."""
        items = list(self._trainable_items(project).filter(**{f"{self.name_field}__in": names}))
        truth = [item.label == project.task.reporting.yes_label for item in items]

        def brier(folder: Path) -> float:
            model = self.model_class.load(folder)
            chances = model.predict(list(map(self.model_input, items)), progress)
            errors = [(chance - yes) ** 2 for chance, yes in zip(chances, truth, strict=True)]
            return round(fmean(errors), DECIMALS)

        after, before = brier(new), brier(old)
        finding = note(self.comparison_note, count=len(items), new=after, old=before)
        return VersionComparison(finding, worse=after > before)

    def score(self, items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
        yes = items[0].project.task.reporting.yes_label
        truth = [item.label == yes for item in items]
        predicted, scores = [2 * sum(truth) > len(truth)] * len(truth), {}
        if version:
            model = self.model_class.load(version.path)
            chances = model.predict(list(map(self.model_input, items)))
            predicted = [chance >= 0.5 for chance in chances]
            if len(set(truth)) == 2:
                scores["auc"] = roc_auc_score(truth, chances)
        accuracy = proportion(int(accuracy_score(truth, predicted, normalize=False)), len(truth))
        scores |= {"accuracy": accuracy.value, "accuracy_low": accuracy.low}
        scores["accuracy_high"] = accuracy.high
        scores["precision"], scores["recall"], scores["f1"], _ = precision_recall_fscore_support(
            truth, predicted, average="binary", pos_label=True, zero_division=0
        )
        return {name: float(value) for name, value in scores.items()}

    def refresh_proposals(self, run: Run, project: Project) -> Iterator[bool]:
        version = project.lineage.active
        model = self.model_class.load(version.path)
        current = Q(proposed_by=version)
        for items in outdated_items(run, project, current, self.related, ITEMS_A_BATCH):
            before = {item.pk: item.proposed_label for item in items}
            inputs = list(map(self.model_input, items))
            for item, chance in zip(
                items, model.predict(inputs, run.stay_cancellable), strict=True
            ):
                item.probability = chance
            with transaction.atomic(), connection.cursor() as cursor:
                project.lock()
                unopened = set(unopened_items(pk__in=before).values_list("pk", flat=True))
                fresh = [item for item in items if item.pk in unopened]
                cursor.executemany(
                    RESCORE, [(one.probability, version.pk, one.pk) for one in fresh]
                )
            yield from (item.proposed_label != before[item.pk] for item in fresh)

    def sample_probabilities(self, folder: Path) -> list[float]:
        return self.model_class.load(folder).predict([self.sample_input])

    def _trainable_items(self, project: Project) -> QuerySet[Item]:
        reporting = project.task.reporting
        drawn_documents = project.items.exclude(evaluation=None).values("document")
        confirmed = project.items.filter(
            status=Item.Status.CONFIRMED, label__in=[reporting.yes_label, reporting.no_label]
        )
        usable = confirmed.exclude(document__in=drawn_documents)
        return usable.select_related(*self.related).order_by("pk")
