"""Stores a model's proposals with the judgments that nobody has opened."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from annotate.jobs.propose import rescorable_items
from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.evidence import quotations_of
from annotate.tasks.gist.queueing import order_judgments
from annotate.tasks.gist.triage.store import store_triage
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
    quotations = quotations_of([item.pk for item in items])
    quoted = [quotations[item.pk].spans for item in items]
    predictions = model.predict([item.document.text for item in items], progress, quoted=quoted)
    cut = (replace(prediction, threshold=threshold) for prediction in predictions)
    by_item = dict(zip(items, cut, strict=True))
    with transaction.atomic():
        fresh = rescorable_items(project, version, items)
        for item in fresh:
            before, fields = item.judgment.proposed_spans, proposal_fields(by_item[item], threshold)
            item.judgment.scores, item.judgment.threshold = fields["scores"], threshold
            changed.append(item.judgment.proposed_spans != before)
            # A draft takes long to write, and is made from the proposal alone.
            if not changed[-1]:
                del fields["draft"]
            Judgment.objects.filter(pk=item.pk).update(**fields)
            item.project = project
            store_triage(item, by_item[item], quotations[item.pk].stamp)
        rescored = Item.objects.filter(pk__in=[item.pk for item in fresh])
        rescored.update(proposed_by=version)
        order_judgments(project, rescored)
    return changed
