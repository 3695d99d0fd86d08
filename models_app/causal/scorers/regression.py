"""Logistic regression on self-made labels."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from models_app.causal.pairs import Labelled, Pair
from models_app.progress import Progress


def fit_regression(
    features: Callable[[Sequence[Pair]], Any],
    training: Sequence[Labelled],
    development: Sequence[Labelled],
    flexibilities: Sequence[float],
    seed: int,
    progress: Progress,
) -> np.ndarray:
    """The weights of the best calibrated fit: the one of least log loss on `development`."""
    (rows, labels), (held_out, truth) = (
        (features([item.pair for item in items]), [item.causal for item in items])
        for items in (training, development)
    )
    fits = []
    for done, flexibility in enumerate(flexibilities, start=1):
        progress(done / (len(flexibilities) + 1))
        regression = LogisticRegression(
            C=flexibility,
            solver="liblinear",
            dual=True,
            max_iter=1000,
            fit_intercept=False,
            class_weight="balanced",
            random_state=seed % 2**32,
        )
        fits.append(regression.fit(rows, labels))
    best = min(fits, key=lambda fit: log_loss(truth, fit.predict_proba(held_out)))
    return np.asarray(best.coef_[0])
