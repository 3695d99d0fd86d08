"""Stores a model's proposals with the judgments that nobody has opened."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from annotate.jobs.propose import rescorable_items
from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.queueing import order_judgments
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.models import ModelVersion
from models_app.progress import Progress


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


def store_proposals(
    project: Project,
    version: ModelVersion,
    model: GistModel,
    items: Sequence[Item],
    progress: Progress,
) -> list[bool]:
    """Says of each judgment that took a new proposal whether it differs from the last."""
    threshold, changed = threshold_for(project, model), []
    predictions = model.predict([item.document.text for item in items], progress)
    by_item = dict(zip(items, predictions, strict=True))
    with transaction.atomic():
        fresh = rescorable_items(project, version, items)
        for item in fresh:
            before, fields = item.judgment.proposed_spans, proposal_fields(by_item[item], threshold)
            Judgment.objects.filter(pk=item.pk).update(**fields)
            item.judgment.scores, item.judgment.threshold = fields["scores"], threshold
            changed.append(item.judgment.proposed_spans != before)
        rescored = Item.objects.filter(pk__in=[item.pk for item in fresh])
        rescored.update(proposed_by=version)
        order_judgments(project, rescored)
    return changed
