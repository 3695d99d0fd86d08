"""Training for any task whose model gives each item the probability of one label."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score

from annotate.agreement.means import proportion
from annotate.jobs.propose import rescorable_items
from annotate.models import Item, Project
from annotate.tasks.base.training import (
    NO_LABELS,
    AnyModel,
    ConfirmedLabels,
    Training,
    TrainingPlan,
)
from models_app.digests import fingerprint
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress
from models_app.updates.evidence import Marks, accuracy_marks

# `bulk_update` holds the write lock many times as long, and people's decisions wait for it.
RESCORE = f"UPDATE {Item._meta.db_table} SET probability = %s, proposed_by_id = %s WHERE id = %s"


class YesNoTraining(Training):
    """As it stands, the model reads a document's text, and is fitted to (text, yes or no) pairs."""

    name_field = "document__digest"
    related: tuple[str, ...] = ("document",)
    sample_input: Any = "text"
    score_name = "accuracy"
    comparison_note = gettext_noop(
        "On %(count)d held-out items, its accuracy differed from that of the version then in use "
        "by %(change)+.3f (95%% interval: %(low)+.3f to %(high)+.3f)."
    )
    batch_size = 400
    next_cards = 200

    def trainable_items(self, project: Project) -> QuerySet[Item]:
        reporting = project.task.reporting
        drawn = Item.objects.filter(evaluation__in=project.evaluations.all())
        confirmed = project.items.filter(
            evaluation=None,
            status=Item.Status.CONFIRMED,
            label__in=[reporting.yes_label, reporting.no_label],
        )
        return confirmed.exclude(document__in=drawn.values("document"))

    def plan_training(
        self, run: Run, project: Project, labels: ConfirmedLabels, progress: Progress
    ) -> TrainingPlan | None:
        yes = project.task.reporting.yes_label
        examples = {
            name: (self.model_input(item), item.label == yes)
            for items in self.labelled_items(labels, labels)
            for name, item in items.items()
        }
        if not examples:
            run.say(NO_LABELS)
            return None
        if self.is_unchanged(run, project, data := fingerprint(map(str, examples.values()))):
            return None

        def fit(left_out: set[str], progress: Progress) -> AnyModel:
            taught = [one for name, one in examples.items() if name not in left_out]
            checkpoints = run.job.checkpoints / fingerprint([data, *left_out])
            return self.model_class.fit(taught, progress=progress, checkpoints=checkpoints)

        return TrainingPlan(fit, data)

    def marks(self, model: Any, items: Sequence[Item], progress: Progress) -> list[Marks]:
        yes = items[0].project.task.reporting.yes_label
        chances = model.predict(list(map(self.model_input, items)), progress)
        both = zip(chances, items, strict=True)
        return [accuracy_marks(chance, item.label == yes) for chance, item in both]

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

    def store_proposals(
        self,
        project: Project,
        version: ModelVersion,
        model: Any,
        items: Sequence[Item],
        progress: Progress,
    ) -> list[bool]:
        chances = model.predict(list(map(self.model_input, items)), progress)
        new = {item.pk: chance for item, chance in zip(items, chances, strict=True)}
        with transaction.atomic(), connection.cursor() as cursor:
            fresh = rescorable_items(project, version, items)
            cursor.executemany(RESCORE, [(new[one.pk], version.pk, one.pk) for one in fresh])
        return [
            one.probability is None or (one.probability >= 0.5) != (new[one.pk] >= 0.5)
            for one in fresh
        ]

    def sample_probabilities(self, folder: Path) -> list[float]:
        return self.model_class.load(folder).predict([self.sample_input])
