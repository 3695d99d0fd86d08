"""A small feed-forward net over the features of a sentence. It errs otherwise than trees do."""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np

_MEMBERS = 3
_WIDTH = 64
_EPOCHS = 5
# In standard deviations.
_FURTHEST = 4


@dataclass(frozen=True)
class SentenceNet:
    """The mean of several nets with one hidden layer, kept as one wide net."""

    means: np.ndarray
    deviations: np.ndarray
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def fit(cls, rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, seed: int) -> Self:
        # Here, so that predicting does not pay for them.
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        values = np.ma.masked_invalid(_compressed(rows))
        means = values.mean(axis=0).filled(0).astype(np.float32)
        deviations = (values.std(axis=0).filled(0) + 1e-6).astype(np.float32)
        inputs = _standardized(rows, means, deviations)
        with warnings.catch_warnings():
            # Stopping early is what keeps them from learning the judgments by heart.
            warnings.simplefilter("ignore", ConvergenceWarning)
            members = [
                MLPClassifier(
                    (_WIDTH,),
                    alpha=0.1,
                    batch_size=min(256, len(rows)),
                    max_iter=_EPOCHS,
                    random_state=(seed + member) % 2**32,
                ).fit(inputs, labels, sample_weight=weights / weights.mean())
                for member in range(_MEMBERS)
            ]
        return cls(
            means,
            deviations,
            np.hstack([net.coefs_[0] for net in members]),
            np.concatenate([net.intercepts_[0] for net in members]),
            np.concatenate([net.coefs_[1][:, 0] for net in members]) / _MEMBERS,
            np.mean([net.intercepts_[1] for net in members], axis=0),
        )

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        inputs = _standardized(rows, self.means, self.deviations)
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_biases, 0)
        return np.asarray(hidden @ self.output_weights + self.output_bias, dtype=float)


def _compressed(rows: np.ndarray) -> np.ndarray:
    """Lengths and distances run into thousands, and would drown the rest."""
    return np.asarray(np.sign(rows) * np.log1p(np.abs(rows)))


def _standardized(rows: np.ndarray, means: np.ndarray, deviations: np.ndarray) -> np.ndarray:
    scaled = ((_compressed(rows) - means) / deviations).clip(-_FURTHEST, _FURTHEST)
    return np.where(np.isnan(scaled), np.float32(0), scaled)
