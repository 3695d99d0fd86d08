"""How well a model's proposals agree with labels that it was not trained on."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import expit

from models_app.gist.documents import Labelled
from models_app.gist.layers import Layer, log_odds
from models_app.gist.training import deal
from models_app.progress import Progress, part

FEWEST_JUDGMENTS = 10
_FOLDS = 3
# Once this many are held out, further folds are not worth their time.
_PLENTY = 100

Learn = Callable[[Sequence[Labelled], Progress], Sequence[Layer]]


def tally(layers: Sequence[Layer], threshold: float, data: Sequence[Labelled]) -> np.ndarray:
    """Characters of settled sentences: rightly proposed, proposed, and in the gist."""
    counts = np.zeros(3)
    for judgment in data:
        proposed = (expit(log_odds(layers, judgment.document)) >= threshold) & judgment.settled
        marks = np.array([proposed & judgment.labels, proposed, judgment.labels])
        counts += marks @ judgment.document.lengths
    return counts


def cross_validate(
    learn: Learn,
    threshold: float,
    data: Sequence[Labelled],
    fresh: Sequence[Labelled],
    seed: int,
    progress: Progress,
) -> tuple[np.ndarray, list[Labelled]]:
    """Hold out parts of `fresh` from `data` in turn. Gives their tally, and which they were."""
    folds = deal(len(fresh), _FOLDS, seed)
    rounds = min(_FOLDS, -(-_PLENTY * _FOLDS // len(fresh)))
    counts, measured = np.zeros(3), []
    for fold in range(rounds):
        held_out = [judgment for judgment, at in zip(fresh, folds, strict=True) if at == fold]
        digests = {judgment.digest for judgment in held_out}
        rest = [judgment for judgment in data if judgment.digest not in digests]
        layers = learn(rest, part(progress, fold / rounds, (fold + 1) / rounds))
        counts += tally(layers, threshold, held_out)
        measured += held_out
    return counts, measured


def measures(counts: np.ndarray) -> dict[str, float]:
    right, proposed, wanted = counts.tolist()
    return {
        "precision": round(right / max(proposed, 1), 4),
        "recall": round(right / max(wanted, 1), 4),
        "f1": round(2 * right / max(proposed + wanted, 1), 4),
    }
