"""How well a model's proposals agree with labels that it was not trained on."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from scipy.special import expit

from models_app.gist.evaluation.measures import measure_spans
from models_app.gist.features.documents import LabelledDocument
from models_app.gist.scorers.stages import Opinion

_CLAUSE = re.compile(r"\w[^,。;:!?]*")
_FEWEST_OF_A_CATEGORY = 10
_THRESHOLDS = [step / 40 for step in range(1, 40)]


def measure_opinions(
    data: Sequence[LabelledDocument], opinions: Sequence[Opinion], threshold: float
) -> dict[str, float]:
    """Over whole, settled sentences. ROUGE is against the official wording where there is one."""
    proposed, wanted = [], []
    for judgment, opinion in zip(data, opinions, strict=True):
        sentences = judgment.document.sentences
        marks = (expit(opinion.log_odds) >= threshold) & judgment.settled
        proposed.append(list(compress(sentences, marks)))
        wanted.append(list(compress(sentences, judgment.labels)))
    texts = [judgment.document.text for judgment in data]
    references = [judgment.example.gist for judgment in data]
    measured = measure_spans(texts, proposed, wanted, references)
    return {name: round(value, 4) for name, value in measured.items()}


def accuracy_by_category(
    data: Sequence[LabelledDocument], opinions: Sequence[Opinion], threshold: float
) -> dict[str, dict[str, Any]]:
    """For the categories that have enough judgments to tell, and a gist among them."""
    accuracy = {}
    for category in sorted({judgment.category for judgment in data}):
        wanted = [judgment.category == category for judgment in data]
        some = list(compress(data, wanted))
        if len(some) >= _FEWEST_OF_A_CATEGORY and any(judgment.labels.any() for judgment in some):
            curve = precision_recall_curve(some, list(compress(opinions, wanted)), threshold)
            precision, recall = next((row[1:] for row in curve if row[0] == threshold), (0.0, 0.0))
            f1 = round(2 * precision * recall / (precision + recall), 4) if recall else 0.0
            scores = {"precision": precision, "recall": recall, "f1": f1}
            accuracy[category] = {"judgments": len(some), "labels": "given", **scores}
    return accuracy


def precision_recall_curve(
    data: Sequence[LabelledDocument], opinions: Sequence[Opinion], threshold: float
) -> list[list[float]]:
    """Rows of threshold, precision and recall, the model's own threshold among them."""
    settled = np.concatenate([judgment.settled for judgment in data])
    labels = np.concatenate([judgment.labels for judgment in data])
    sizes = np.concatenate([_sizes(judgment) for judgment in data]) * settled
    chances = expit(np.concatenate([opinion.log_odds for opinion in opinions]))
    rows = []
    for cut in sorted({*_THRESHOLDS, threshold}):
        if proposed := sizes[chances >= cut].sum():
            right = sizes[(chances >= cut) & labels].sum()
            shares = right / proposed, right / sizes[labels].sum()
            rows.append([cut, *(round(float(share), 4) for share in shares)])
    return rows


def recall_threshold(rows: Sequence[Sequence[float]], threshold: float) -> float:
    """The lower threshold with the best F2, which counts recall twice as much as precision."""
    lower = [
        (5 * precision * recall / (4 * precision + recall), cut)
        for cut, precision, recall in rows
        if cut < threshold and recall
    ]
    return max(lower)[1] if lower else threshold / 2


def _sizes(judgment: LabelledDocument) -> list[int]:
    """In clauses, which is what the scores count."""
    return [len(_CLAUSE.findall(wording)) for wording in judgment.document.wordings]
