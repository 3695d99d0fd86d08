"""How well a model's proposals agree with labels that it was not trained on."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy.special import expit

from models_app.gist.evaluation.measures import measure_spans
from models_app.gist.features.documents import LabelledDocument
from models_app.gist.scorers.stages import Opinion

_CLAUSE = re.compile(r"\w[^,。;:!?]*")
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
