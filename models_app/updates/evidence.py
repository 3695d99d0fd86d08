"""Scores of models on the same labels, and whether a new model has earned its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

RESAMPLES = 2000
# Scores are compared as they are shown.
DECIMALS = 3
# Each version was chosen for a good score on these very labels. Without this margin, one lucky
# score would keep out every later version, although those have learnt more.
MARGIN = 0.005


class Marks(NamedTuple):
    """How a model did on one label that it had not learnt. A score is all earned over possible."""

    earned: float
    possible: float
    # The mean squared error of its probabilities, which decides between equal scores.
    error: float


def accuracy_marks(chance: float, yes: bool) -> Marks:
    return Marks(float((chance >= 0.5) == yes), 1.0, round((chance - yes) ** 2, 6))


def f1_marks(chances: np.ndarray, threshold: float, truth: np.ndarray, sizes: np.ndarray) -> Marks:
    """Of one item's units. Give a size of 0 to those that are not to count."""
    proposed = chances >= threshold
    error = sizes @ (chances - truth) ** 2 / max(sizes.sum(), 1)
    possible = sizes @ proposed + sizes @ truth
    return Marks(float(2 * sizes @ (proposed & truth)), float(possible), round(float(error), 6))


@dataclass(frozen=True)
class ScoreDifference:
    """Two models' scores on the same labels, and the 95% interval of `new` less `old`."""

    count: int
    new: float
    old: float
    low: float
    high: float
    errs_more: bool

    @classmethod
    def between(cls, new: Sequence[Marks], old: Sequence[Marks]) -> Self:
        count, both = len(new), np.array([new, old])
        draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
        resampled = _score(draws @ both)
        low, high = np.quantile(resampled[0] - resampled[1], [0.025, 0.975])
        totals = both.sum(axis=1)
        shown = (round(float(value), DECIMALS) + 0.0 for value in (*_score(totals), low, high))
        return cls(count, *shown, errs_more=bool(totals[0, 2] > totals[1, 2]))

    def is_worse(self, margin: float = 0.0) -> bool:
        change = round(self.new - self.old, DECIMALS)
        return self.errs_more if change == 0 and not margin else change < -margin


def _score(totals: np.ndarray) -> np.ndarray:
    return np.asarray(totals[..., 0] / np.maximum(totals[..., 1], 1))
