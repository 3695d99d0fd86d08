"""Makes scores mean what they say: of the sentences scored 0.3, three in ten are gist."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from models_app.gist.features.documents import LabelledDocument

# How many judgments' worth of evidence says that the scores are right as they are.
_PRIOR_JUDGMENTS = 0.3
_SUREST = 1e-4


@dataclass(frozen=True)
class Calibration:
    """Platt scaling. The slope is positive, so the order of the sentences stays."""

    slope: float = 1.0
    intercept: float = 0.0

    @classmethod
    def fit(cls, data: Sequence[LabelledDocument], log_odds: Sequence[np.ndarray]) -> Self:
        """The judgments must be ones that the model did not learn from."""
        odds = np.concatenate(log_odds)

        def cost(line: np.ndarray) -> float:
            prior = _PRIOR_JUDGMENTS / len(data) * ((line[0] - 1) ** 2 + line[1] ** 2)
            return log_loss(data, line[0] * odds + line[1]) + prior

        return cls(*minimize(cost, [1.0, 0.0], bounds=[(0.05, 20), (-20, 20)]).x.tolist())

    def apply(self, log_odds: np.ndarray) -> np.ndarray:
        return self.slope * log_odds + self.intercept

    def probability(self, score: float) -> float:
        return float(expit(self.apply(log_odds_of(np.array(score)))))


def log_odds_of(probabilities: np.ndarray) -> np.ndarray:
    """Finite even for the 0 and 1 of a unanimous vote."""
    return np.asarray(logit(probabilities.astype(float).clip(_SUREST, 1 - _SUREST)))


def log_loss(data: Sequence[LabelledDocument], log_odds: np.ndarray) -> float:
    """`log_odds` has the sentences of all the judgments, end to end."""
    labels = np.concatenate([judgment.labels for judgment in data])
    settled = np.concatenate([judgment.settled for judgment in data])
    return float(np.logaddexp(0, np.where(labels, -log_odds, log_odds))[settled].mean())
