"""Scores gist models on confirmed judgments."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score

from annotate.models import Item
from models_app.gist.evaluation.measures import count_clauses, measure_spans
from models_app.gist.features.update_features import clause_counts
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.progress import Progress
from models_app.spans import Span, chosen
from models_app.updates.evidence import Marks, f1_marks

CUTS = [step / 20 for step in range(1, 20)]


def mark_gists(model: GistModel, items: Sequence[Item], progress: Progress) -> list[Marks]:
    """The sentences that people still differ on do not count."""
    predictions, marks = model.predict([item.document.text for item in items], progress), []
    for item, found in zip(items, predictions, strict=True):
        text, judgment = item.document.text, item.judgment
        truth, unsettled = (
            np.array(chosen(text, found.sentences, spans), dtype=bool)
            for spans in (judgment.spans, judgment.unsettled)
        )
        sizes = clause_counts(text, found.sentences) * ~unsettled
        marks.append(f1_marks(np.array(found.scores), found.threshold, truth, sizes))
    return marks


def score_gists(items: list[Item], model: GistModel | None) -> dict[str, Any]:
    """Accuracy counts sentences; the rest are the measures of the experiments."""
    judgments = [item.judgment for item in items]
    texts, wanted = [one.text for one in judgments], [one.spans for one in judgments]
    truth = [mark for one in judgments for mark in one.marks(one.spans)]
    if not truth:
        return {}
    proposed: list[list[Span]] = [one.sentences if _commoner(truth) else [] for one in judgments]
    curve = []
    if model:
        predictions = model.predict(texts)
        proposed = [prediction.spans for prediction in predictions]
        for cut in sorted({*CUTS, predictions[0].threshold}):
            counts = count_clauses(texts, [_from(cut, one) for one in predictions], wanted)
            right, offered, true = counts.sum(axis=0).tolist()
            if offered and true:
                curve.append([cut, right / offered, right / true])
    marks = [
        mark for one, spans in zip(judgments, proposed, strict=True) for mark in one.marks(spans)
    ]
    accuracy = float(accuracy_score(truth, marks))
    return {**measure_spans(texts, proposed, wanted), "accuracy": accuracy, "curve": curve}


def _commoner(truth: list[bool]) -> bool:
    return 2 * sum(truth) > len(truth)


def _from(cut: float, prediction: Prediction) -> list[Span]:
    return list(compress(prediction.sentences, (score >= cut for score in prediction.scores)))
