"""Stores a model's proposals with the judgments that nobody has opened."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotate.jobs.propose import outdated_items, unopened_items
from annotate.models import Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.queueing import order_judgments
from annotate.tasks.gist.settings import request_drafts
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.jobs.perform import Run
from models_app.models import ModelVersion

JUDGMENTS_A_BATCH = 20


def threshold_for(project: Project, model: GistModel) -> float:
    return model.card.recall_threshold if project.favour_recall else model.threshold


def proposal_fields(prediction: Prediction, threshold: float) -> dict[str, Any]:
    """What a judgment keeps of a prediction."""
    parts = prediction.sentences, prediction.scores, prediction.votes, prediction.reasons
    rows = [[*span, score, *votes, why] for span, score, votes, why in zip(*parts, strict=True)]
    return {
        "scores": rows,
        "threshold": threshold,
        "disagreement": prediction.disagreement,
        "draft": "",
    }


def refresh_judgments(run: Run, project: Project, version: ModelVersion) -> Iterator[bool]:
    model = GistModel.load(version.path)
    threshold = threshold_for(project, model)
    current = Q(proposed_by=version, judgment__threshold=threshold)
    for items in outdated_items(run, project, current, ("document", "judgment"), JUDGMENTS_A_BATCH):
        predictions = model.predict([item.document.text for item in items], run.stay_cancellable)
        changed = []
        with transaction.atomic():
            project.lock()
            for item, prediction in zip(items, predictions, strict=True):
                if unopened_items(pk=item.pk).update(proposed_by=version):
                    before = item.judgment.proposed_spans
                    fields = proposal_fields(prediction, threshold)
                    Judgment.objects.filter(pk=item.pk).update(**fields)
                    item.judgment.scores, item.judgment.threshold = fields["scores"], threshold
                    changed.append(item.judgment.proposed_spans != before)
            order_judgments(project, unopened_items(pk__in=[item.pk for item in items]))
        yield from changed
    request_drafts(project)
