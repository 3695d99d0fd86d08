"""Scores a version on settled items; with no version, always giving the commoner answer."""

from itertools import compress
from typing import Any

from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score

from annotate.agreement.means import proportion
from annotate.models import Item, Label
from models_app.causal.model import CausalModel
from models_app.gist.evaluation.measures import count_clauses, measure_spans
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.models import ModelVersion
from models_app.spans import Span

CUTS = [step / 20 for step in range(1, 20)]


def score_pairs(items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
    truth = [item.label == Label.CAUSAL for item in items]
    predicted, scores = [_commoner(truth)] * len(truth), {}
    if version:
        chances = CausalModel.load(version.path).predict([item.pair.clauses for item in items])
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


def score_gists(items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
    """Accuracy counts sentences; the rest are the measures of the experiments."""
    judgments = [item.judgment for item in items]
    texts, wanted = [one.text for one in judgments], [one.spans for one in judgments]
    truth = [mark for one in judgments for mark in one.marks(one.spans)]
    if not truth:
        return {}
    proposed: list[list[Span]] = [one.sentences if _commoner(truth) else [] for one in judgments]
    curve = []
    if version:
        predictions = GistModel.load(version.path).predict(texts)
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
